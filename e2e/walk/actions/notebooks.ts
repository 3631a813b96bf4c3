import { expect } from '@playwright/test';
import { cellsOf, NotebookPage } from '../../notebook.ts';
import { DATABASES, linesOf } from '../model.ts';
import type { Feature, Step } from '../walk.ts';
import { TABLE_NAMES } from './queries.ts';

const TITLE = 'Walk';
const MAX_CELLS = 5;
/** A cell's grid draws only the rows in sight. */
const ROWS_IN_SIGHT = 10;

const tableIn = (text: string) => /^select \* from (\S+)/.exec(text)?.[1];

/** One notebook that all tabs share. Whatever else has happened, a result must be right or say that it is out of date. */
export const notebooks: Feature = (walk) => {
  const { model, random } = walk;
  const texts: string[] = [];
  const newText = () =>
    random.chance(0.3)
      ? `# w${model.serial()}`
      : `select * from ${random.pick(DATABASES)}.${random.pick(TABLE_NAMES, 2)} -- w${model.serial()}`;

  async function expectCell(notebook: NotebookPage, at: number, hasJustRun = false): Promise<void> {
    const [cell, text] = [notebook.cell(at + 1), texts[at]!];
    await cell.scrollIntoViewIfNeeded();
    await expect(cell).toContainText(text.replace('# ', ''));
    const table = model.data.tables.get(tableIn(text) ?? '');
    if (hasJustRun) await expect(cell).toContainText(table ? / rows? · / : 'Table not found');
    await expect(async () => {
      const shown = await cell.evaluate((element) => ({
        isStale: element.textContent.includes('Out of date'),
        hasGrid: element.querySelector('[role=grid]') !== null,
        rows: [...element.querySelectorAll('[role=row]:has([role=gridcell])')].map((row) =>
          Array.from(row.querySelectorAll('[role=gridcell]'), (value) => value.textContent).join(' '),
        ),
      }));
      if (hasJustRun) expect(shown).toMatchObject({ isStale: false, hasGrid: table !== undefined });
      const rows = table && linesOf(table);
      if (shown.hasGrid && !shown.isStale && (rows?.length ?? 0) <= ROWS_IN_SIGHT)
        expect(shown.rows.sort()).toEqual(rows);
    }).toPass({ timeout: 20_000 });
  }

  /** Shows the notebook, which the first step makes from a file, and checks every cell after the action. */
  function step(text: string, act: (notebook: NotebookPage) => Promise<unknown>): Step {
    return {
      text: `in the notebook, ${text}`,
      async perform() {
        const { tab } = walk;
        const notebook = new NotebookPage(tab.page);
        await tab.visit('/notebooks');
        if (texts.length === 0) {
          texts.push('select * from default.sales');
          await notebook.open(cellsOf(...texts), { title: TITLE });
        }
        await tab.page.getByRole('tab', { name: TITLE, exact: true }).click({ position: { x: 8, y: 8 } });
        await act(notebook);
        await expect(tab.page.locator('[data-cell]')).toHaveCount(texts.length);
        for (const at of texts.keys()) await expectCell(notebook, at);
        // A file's unsaved edit keeps the warning up, whatever the notebook does.
        if (!tab.draft) await tab.waitUntilSaved();
      },
    };
  }

  const anyCell = () => random.between(0, Math.max(0, texts.length - 1));
  return [
    {
      weight: 2,
      plan() {
        const [at, text] = [anyCell(), newText()];
        if (texts.length >= MAX_CELLS) return undefined;
        return step(`add “${text}” below cell ${at + 1}`, async (notebook) => {
          await notebook.select(at + 1);
          await notebook.page.keyboard.press(tableIn(text) ? 'b' : 't');
          await notebook.page.keyboard.insertText(text);
          await notebook.select(at + 2);
          await notebook.page.keyboard.press('Escape');
          texts.splice(at + 1, 0, text);
        });
      },
    },
    {
      weight: 3,
      plan() {
        const from = anyCell();
        return step(`run from cell ${from + 1}`, async (notebook) => {
          await notebook.select(from + 1);
          await notebook.page.keyboard.press('r');
          await expect(walk.tab.button('Run All')).toBeVisible();
          for (const [at, table] of texts.map(tableIn).entries()) {
            if (at < from || !table) continue;
            await expectCell(notebook, at, true);
            if (!model.data.tables.has(table)) break;
          }
        });
      },
    },
    {
      weight: 1,
      plan() {
        const at = anyCell();
        if (at === 0) return undefined;
        return step(`move cell ${at + 1} up`, async (notebook) => {
          await notebook.select(at + 1);
          await walk.tab.press('Move up');
          texts.splice(at - 1, 0, ...texts.splice(at, 1));
        });
      },
    },
    {
      weight: 1,
      plan() {
        const [at, isUndone] = [anyCell(), random.chance(0.5)];
        if (texts.length < 2) return undefined;
        return step(`delete cell ${at + 1}${isUndone ? ', and bring it back' : ''}`, async (notebook) => {
          await notebook.select(at + 1);
          await notebook.page.keyboard.press('Delete');
          if (isUndone) await notebook.page.keyboard.press('z');
          else texts.splice(at, 1);
        });
      },
    },
    {
      weight: 1,
      plan: () =>
        step('download its file', async (notebook) => expect(await notebook.texts()).toEqual(texts)),
    },
  ];
};
