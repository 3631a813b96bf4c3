import { expect } from '@playwright/test';
import { test } from './workbench.ts';

test('a NULL leads to its line, and a GROUP BY to its shuffle', async ({ page, workbench }) => {
  await workbench.execute(`
    insert overwrite directory '/harvest' select stack(4, 'north,12', 'south,a few', 'north,30', 'south,5');
    create external table harvest (hive string, jars int) row format delimited fields terminated by ',' location '/harvest';
    select * from harvest`);
  await expect(workbench.output).toContainText(`'a few'`);
  await workbench.grid.getByRole('gridcell', { name: 'NULL' }).click();
  const story = page.getByRole('status').filter({ hasText: 'Line 2 of /harvest/000000_0' });
  await expect(story).toContainText(`'a few' does not fit INT`);
  await expect(story).toContainText('south,a few');
  await expect(page.getByRole('tab', { name: 'SHUFFLE' })).toBeHidden();

  await workbench.execute('select hive, sum(jars) from harvest group by hive');
  await page.getByRole('tab', { name: 'SHUFFLE' }).click();
  const cellsOf = (phase: string) => page.getByRole('listitem', { name: phase }).getByRole('cell');
  await expect(cellsOf('Map')).toHaveText(['north', '12', 'south', 'NULL', 'north', '30', 'south', '5']);
  await expect(cellsOf('Shuffle')).toHaveText(['north', '12', 'north', '30', 'south', 'NULL', 'south', '5']);
  await expect(cellsOf('Reduce')).toHaveText(['north', '42', 'south', '5']);
});
