import { expect } from '@playwright/test';
import type { Feature } from '../walk.ts';
import { worksheetOf } from './queries.ts';

const MAX_OPEN = 4;
/** The editor wraps a longer line. */
const MAX_LINE = 90;
/** A paste, a quick typist and a slow one. */
const KEY_MILLISECONDS = [0, 40, 180];

export const worksheets: Feature = (walk) => {
  const { model, random } = walk;
  return [
    {
      weight: 6,
      plan() {
        const worksheet = worksheetOf(walk);
        const words = `${worksheet.text.includes('--') ? '' : ' --'} w${model.serial()}`;
        const delay = random.pick(KEY_MILLISECONDS);
        if (worksheet.text.length + words.length > MAX_LINE) return undefined;
        return {
          text: `in ${worksheet.title}, type “${words}” at ${delay} ms a key`,
          async perform() {
            await walk.tab.visit('/query');
            await walk.tab.append(words, delay);
            worksheet.text += words;
          },
        };
      },
    },
    {
      weight: 2,
      plan() {
        const { tab } = walk;
        if (tab.worksheets.size >= MAX_OPEN) return undefined;
        return {
          text: 'add a worksheet',
          async perform() {
            const { database } = worksheetOf(walk);
            await tab.visit('/query');
            await tab.press('New worksheet');
            await expect(tab.worksheetTab(tab.active)).toHaveAttribute('aria-selected', 'false');
            await walk.noteWorksheet({ text: '', database, variable: '' });
          },
        };
      },
    },
    {
      weight: 3,
      plan() {
        const { tab } = walk;
        const id = walk.pick([...tab.worksheets].filter((each) => each !== tab.active));
        if (!id) return undefined;
        return {
          text: `go to ${model.worksheets.get(id)!.title}`,
          async perform() {
            await tab.visit('/query');
            await tab.showWorksheet(id);
          },
        };
      },
    },
    {
      weight: 2,
      plan() {
        const { tab } = walk;
        if (tab.worksheets.size < 2) return undefined;
        const id = walk.pick(tab.worksheets)!;
        const next = walk.pick([...tab.worksheets].filter((each) => each !== id))!;
        return {
          text: `close ${model.worksheets.get(id)!.title}, and go to ${model.worksheets.get(next)!.title}`,
          async perform() {
            await tab.visit('/query');
            await tab.worksheetTab(id).hover();
            await tab.worksheetTab(id).getByTitle('Close', { exact: true }).click();
            await expect(tab.worksheetTab(id)).toBeHidden();
            await tab.showWorksheet(next);
            tab.worksheets.delete(id);
          },
        };
      },
    },
  ];
};
