import { expect, type Locator, type Page } from '@playwright/test';
import { test, Workbench } from './workbench.ts';

const field = (page: Page, name: string): Locator => page.getByRole('textbox', { name, exact: true });

async function secondTab(page: Page): Promise<Workbench> {
  const other = await page.context().newPage();
  await other.goto('./');
  return new Workbench(other);
}

test('Edit keeps the values, asks before it loses one, and takes in what another tab did', async ({
  page,
  workbench,
}) => {
  await workbench.execute(`create table t (item string, price decimal(6,2), old int) stored as orc;
    insert into t values ('tea', 12.35, 1)`);
  await page.goto('./#/tables/default/t');
  await workbench.button('Edit').click();
  await field(page, 'Name of column 1').fill('product');
  await page.getByRole('combobox', { name: 'Type of column 2' }).fill('decimal(3,1)');
  await workbench.button('Remove column 3').click();
  await workbench.button('Move column 2 up').click();

  const other = await secondTab(page);
  await other.execute("alter table t add columns (late string); insert into t values ('jam', 2, 2, 'kept')");
  await expect(field(page, 'Name of column 3')).toHaveValue('late');

  const question = page.getByRole('dialog');
  await workbench.button('Save').click();
  await expect(question).toContainText('12.35 becomes 12.4');
  await question.getByRole('button', { name: 'Cancel' }).click();
  await workbench.button('Save').click();
  await workbench.button('Save anyway').click();
  await page.getByRole('tab', { name: 'SAMPLE' }).click();
  await expect(page.getByRole('grid', { name: 'Sample' }).getByRole('gridcell')).toHaveText([
    '12.4',
    'tea',
    'NULL',
    '2.0',
    'jam',
    'kept',
  ]);
});
