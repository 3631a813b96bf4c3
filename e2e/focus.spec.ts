import { expect } from '@playwright/test';
import { test } from './workbench.ts';

test('the focus stays in the view after a dialog, even if what opened it is gone', async ({
  page,
  workbench,
}) => {
  await workbench.execute('create table jars (n int)');
  await workbench.button('Save As').click();
  await page.keyboard.press('Escape');
  await expect(workbench.button('Save As')).toBeFocused();

  await page.goto('./#/files/user/hive/warehouse');
  await page.getByRole('row', { name: 'jars' }).getByRole('gridcell').last().click();
  await workbench.button('Delete').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete', exact: true }).click();
  await expect(workbench.file('jars')).toBeHidden();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(page.locator('main :focus')).toBeEnabled();
});
