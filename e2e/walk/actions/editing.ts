import { expect } from '@playwright/test';
import { placeOf } from '../model.ts';
import type { Tab } from '../tab.ts';
import type { Feature, Step } from '../walk.ts';

const MAX_LENGTH = 80;

/** A file that was left in its editor is still there. */
async function openEditor(tab: Tab, path: string): Promise<void> {
  await tab.visit(`/files${path}`);
  await expect(tab.button('Edit').or(tab.button('Save'))).toBeVisible();
  if (await tab.button('Edit').isVisible()) await tab.press('Edit');
}

export const editing: Feature = (walk) => {
  const { model, random } = walk;
  const randomFile = (): string | undefined =>
    walk.pick([...model.data.files].filter(([, text]) => text !== null).map(([path]) => path));

  /** Comes back to the unsaved text, wherever its file has gone. */
  function returnToDraft(tab: Tab, button?: 'Save' | 'Discard changes'): Step {
    const draft = tab.draft!;
    const path = placeOf(draft, model.data) ?? draft.path;
    return {
      text: `find the unsaved text of ${path} in tab ${tab.name}${button ? `; ${button}` : ''}`,
      async perform() {
        await walk.goTo(tab);
        await tab.visit(`/files${path}`);
        await expect.poll(() => tab.shownText(), 'the unsaved text').toBe(draft.text);
        if (button) await tab.press(button);
        if (button === 'Save') model.data.files.set(path, draft.text);
        tab.draft = button ? undefined : { ...draft, path };
      },
    };
  }

  return [
    {
      weight: 'urgent',
      plan() {
        const tab = walk.tabs.find(({ draft }) => draft && placeOf(draft, model.data) !== draft.path);
        return tab && returnToDraft(tab, placeOf(tab.draft!, model.data) ? undefined : 'Discard changes');
      },
    },
    {
      weight: 2,
      plan() {
        const path = randomFile();
        return path
          ? { text: `open ${path} in the editor`, perform: () => openEditor(walk.tab, path) }
          : undefined;
      },
    },
    {
      weight: 4,
      plan() {
        const { tab } = walk;
        const path = tab.draft?.path ?? randomFile();
        if (!path) return undefined;
        const { files, restoration } = model.data;
        const draft = tab.draft ?? { path, original: files.get(path)!, text: files.get(path)!, restoration };
        const words = ` ${model.serial()}`;
        if (draft.text.length > MAX_LENGTH) return undefined;
        return {
          text: `edit ${path}: type “${words}”, and do not save yet`,
          async perform() {
            await openEditor(tab, path);
            await tab.append(words);
            tab.draft = { ...draft, text: draft.text + words };
          },
        };
      },
    },
    {
      weight: 2,
      plan: () => walk.tab.draft && returnToDraft(walk.tab, random.chance(0.8) ? 'Save' : 'Discard changes'),
    },
  ];
};
