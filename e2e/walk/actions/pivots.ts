import { expect } from '@playwright/test';
import { Workbench } from '../../workbench.ts';
import type { Row } from '../model.ts';
import type { Feature, Walk } from '../walk.ts';
import { runStep, TABLE_NAMES, worksheetOf } from './queries.ts';

/** The grid draws only the rows in sight. */
const MOST_ROWS = 6;

/** Counts by the first column, and a row of totals. Hive puts NULL first. */
function countsOf(rows: readonly Row[]): string[][] {
  const keys = rows.map(([key]) => key ?? 'NULL');
  const distinct = [...new Set(keys)].sort((a, b) => (Number(a) || 0) - (Number(b) || 0));
  return [
    ...distinct.map((key) => [key, `${keys.filter((each) => each === key).length}`]),
    ['Total', `${rows.length}`],
  ];
}

async function countByFirstColumn({ tab: { page } }: Walk): Promise<void> {
  const chips = page.getByRole('group', { name: 'Pivot options' }).getByRole('button', { name: /^Remove / });
  await page.getByRole('tab', { name: 'PIVOT' }).click();
  await expect(chips.first()).toBeVisible();
  for (let left = await chips.count(); left > 0; left--) {
    await chips.first().click();
    await expect(chips).toHaveCount(left - 1);
  }
  for (const shelf of ['Rows', 'Measures']) {
    await page.getByRole('button', { name: `Add to ${shelf}` }).click();
    await page.getByRole('menuitem').first().click();
    await expect(page.getByRole('menu')).toBeHidden();
  }
}

export const pivots: Feature = (walk) => [
  {
    weight: 2,
    plan() {
      const table = walk.random.pick(TABLE_NAMES);
      const rows = walk.model.data.tables.get(`${worksheetOf(walk).database}.${table}`)?.rows;
      if (!rows || rows.length > MOST_ROWS) return undefined;
      const query = runStep(walk, { kind: 'select', table });
      return {
        text: `${query.text} and pivot it`,
        async perform() {
          const { page } = walk.tab;
          await query.perform();
          await countByFirstColumn(walk);
          await expect.poll(() => new Workbench(page).rows('Pivot')).toEqual(countsOf(rows));
          await page.getByRole('tab', { name: 'RESULTS' }).click();
        },
      };
    },
  },
];
