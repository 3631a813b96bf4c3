import { HOME, nameOf, parentOf } from '../model.ts';
import type { Feature, Walk } from '../walk.ts';

/** Few names, so that they often clash. */
const FILE_NAMES = ['a.txt', 'b.txt', 'c.txt'];
const FOLDER_NAMES = ['in', 'out'];
const MAX_ENTRIES = 12;

export type ClashChoice = 'Keep both' | 'Replace';

export function randomClashChoice({ model, random }: Walk): ClashChoice {
  return random.chance(0.3) && model.data.files.size < MAX_ENTRIES ? 'Keep both' : 'Replace';
}

/** Answers the dialog about a name that is taken. */
export async function settleClash({ tab }: Walk, choice: ClashChoice): Promise<void> {
  await tab.dialog.getByRole('radio', { name: choice }).click();
  await tab.submit('Continue');
}

/** Where a file or folder goes in the model. */
export function makeRoom({ model }: Walk, path: string, choice: ClashChoice): string {
  if (!model.data.files.has(path)) return path;
  if (choice === 'Keep both') return model.freePath(path);
  model.trashFiles(path);
  return path;
}

export async function deleteEntry({ tab }: Walk, path: string): Promise<void> {
  await tab.selectFile(path);
  await tab.press('Delete');
  await tab.submit('Delete');
}

export const files: Feature = (walk) => {
  const { model, random } = walk;
  const randomFolder = (): string =>
    random.pick(
      [HOME, ...[...model.data.files].filter(([, text]) => text === null).map(([path]) => path)],
      2,
    );

  return [
    {
      weight: 3,
      plan() {
        const path = `${randomFolder()}/${random.pick(FILE_NAMES, 2)}`;
        const text = `upload ${model.serial()}\nline 2`;
        const isTaken = model.data.files.has(path);
        const choice = randomClashChoice(walk);
        return {
          text: `upload ${path} with ${JSON.stringify(text)}${isTaken ? `; ${choice}` : ''}`,
          async perform() {
            const { tab } = walk;
            await tab.visit(`/files${parentOf(path)}`);
            await tab.press('Upload');
            const file = { name: nameOf(path), mimeType: 'text/plain', buffer: Buffer.from(text) };
            await tab.dialog.locator('input[type=file]').first().setInputFiles(file);
            if (isTaken) await settleClash(walk, choice);
            model.data.files.set(makeRoom(walk, path, choice), text);
          },
        };
      },
    },
    {
      weight: 1,
      plan() {
        const path = `${randomFolder()}/${random.pick(FOLDER_NAMES)}`;
        if (model.data.files.has(path) || model.data.files.size >= MAX_ENTRIES) return undefined;
        return {
          text: `make the folder ${path}`,
          async perform() {
            const { tab } = walk;
            await tab.visit(`/files${parentOf(path)}`);
            await tab.press('New Folder');
            await tab.dialog.getByRole('textbox', { name: 'Name' }).fill(nameOf(path));
            await tab.submit('Add');
            model.data.files.set(path, null);
          },
        };
      },
    },
    {
      weight: 2,
      plan() {
        const from = walk.pick(model.data.files.keys());
        if (!from) return undefined;
        const to = `${parentOf(from)}/${random.pick(model.data.files.get(from) === null ? FOLDER_NAMES : FILE_NAMES)}`;
        if (model.data.files.has(to)) return undefined;
        return {
          text: `rename ${from} to ${nameOf(to)}`,
          async perform() {
            const { tab } = walk;
            await tab.selectFile(from);
            await tab.press('Rename');
            await tab.dialog.getByRole('textbox', { name: 'Name' }).fill(nameOf(to));
            await tab.submit('Rename');
            model.putFiles(model.takeFiles(from), from, to);
          },
        };
      },
    },
    {
      weight: 2,
      plan() {
        const path = walk.pick(model.data.files.keys());
        if (!path) return undefined;
        return {
          text: `delete ${path}`,
          async perform() {
            await deleteEntry(walk, path);
            model.trashFiles(path);
          },
        };
      },
    },
  ];
};
