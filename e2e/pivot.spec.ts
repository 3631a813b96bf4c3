import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { test } from './workbench.ts';

const SALES = `select stack(4, 'Kent', 2023, 1, 'Kent', 2024, 2, cast(null as string), 2024, \${last}, 'Kent', 2024, 4)
  as (county, year, jars)`;

test('a pivot is made by keyboard, exported, and run again as HiveQL where its query ran', async ({
  page,
  workbench,
}) => {
  await workbench.execute(`create database d; use d; set hivevar:last=30; ${SALES}`);
  await page.getByRole('tab', { name: 'PIVOT' }).click();
  await expect
    .poll(() => workbench.rows('Pivot'))
    .toEqual([
      ['NULL', 'NULL', '30', '30'],
      ['Kent', '1', '6', '7'],
      ['Total', '1', '36', '37'],
    ]);

  await workbench.button('Remove sum of jars').press('Enter');
  await expect(workbench.button('Add to Measures')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('menuitem', { name: 'count of rows' })).toBeFocused();
  await page.keyboard.type('j');
  await page.keyboard.press('ArrowRight');
  await expect(page.getByRole('menuitem', { name: 'sum of jars' })).toBeFocused();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(workbench.button('Remove average of jars')).toBeVisible();
  await expect
    .poll(async () => (await workbench.rows('Pivot')).at(-1))
    .toEqual(['Total', '1.0', '12.0', '9.25']);

  const downloading = page.waitForEvent('download');
  await workbench.button('Download As CSV').click();
  const lines = (await readFile(await (await downloading).path(), 'utf8')).trim().split('\r\n');
  expect([lines[0], lines.at(-1)]).toEqual(['row_type,county,2023,2024,Total', 'Total,,1.0,12.0,9.25']);

  await workbench.button('HiveQL').click();
  await workbench.button('Open in worksheet').press('Enter');
  await expect(workbench.editor).toContainText('row_type');
  await expect(page.getByRole('region', { name: 'Database' }).getByRole('button').first()).toHaveText('d');
  await workbench.button('Execute').click();
  await expect
    .poll(async () => (await workbench.rows()).at(-1))
    .toEqual(['Total', 'NULL', '1.0', '12.0', '9.25']);
});

test('too many columns are refused, and Swap mends it', async ({ page, workbench }) => {
  await workbench.execute("select posexplode(split(space(600), ' ')) as (id, blank)");
  await page.getByRole('tab', { name: 'PIVOT' }).click();
  await workbench.button('Add to Columns').click();
  await page.getByRole('menuitem', { name: 'id' }).click();
  await expect(page.getByRole('alert').filter({ hasText: 'at most 500 columns' })).toBeVisible();
  await workbench.button('Swap rows and columns').click();
  await expect(page.getByRole('grid', { name: 'Pivot' })).toHaveAttribute('aria-rowcount', '603');
});
