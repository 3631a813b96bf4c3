import { expect, type Page } from '@playwright/test';
import { test } from './workbench.ts';

const TABLE = 'create table bees (id int, name string, home struct<hive:string,frame:int>);\n';

const option = (page: Page, name: string) =>
  page.getByRole('listbox', { name: 'Suggest' }).getByLabel(new RegExp(`^${name}\\b`));

test('completes fields, functions and paths, and helps with a call', async ({ page, workbench }) => {
  await workbench.enter(`${TABLE}select 1 from bees b where b.home`);
  await page.keyboard.type('.');
  await option(page, 'frame').click();
  await page.keyboard.type(' = loca');
  await expect(option(page, 'locate')).toBeVisible();
  await page.keyboard.press('Tab');
  await expect(workbench.editor).toContainText('b.home.frame = locate()');
  await expect(page.locator('.parameter-hints-widget')).toContainText('locate(');

  await workbench.enter('select 1 from bees ');
  await page.keyboard.type('t');
  await expect(option(page, 'tablesample')).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(workbench.editor.locator('.view-line')).toHaveCount(2);

  await workbench.enter("load data inpath '/user");
  await page.keyboard.type('/');
  await expect(option(page, 'maria_dev')).toBeVisible();
});

test('underlines a mistake, fixes it, and follows the catalogue', async ({ page, workbench }) => {
  const errors = page.locator('.squiggly-error');
  await workbench.enter(`${TABLE}select id from bees order by nmae`);
  await expect(errors).toHaveCount(1);
  await page.keyboard.press('Alt+Enter');
  await expect(page.getByText('Use name')).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(workbench.editor).toContainText('order by name');
  await expect(errors).toHaveCount(0);

  await workbench.execute(TABLE);
  await workbench.enter('select name from bees;\ndrop table bees');
  await workbench.editor.getByText('bees').first().hover();
  await expect(page.locator('.monaco-hover').first()).toContainText('default.bees: managed table');
  await expect(errors).toHaveCount(0);
  await workbench.button('Execute').click();
  await expect(errors).toHaveCount(1);
});

test('formats, and inserts from the function reference', async ({ page, workbench }) => {
  await workbench.enter('select a from t -- kept\nwhere a=');
  await workbench.button('Insert UDF').click();
  await page.getByRole('menuitem', { name: 'Function reference' }).click();
  await page.getByRole('searchbox', { name: 'Search functions' }).fill('datediff');
  await expect(page.getByRole('region', { name: 'Description' })).toContainText('datediff(');
  await workbench.button('Insert').click();
  await expect(page.getByRole('textbox', { name: 'Query editor' })).toBeFocused();
  await page.keyboard.insertText('b,c');
  await workbench.button('Format').click();
  await expect(workbench.editor.locator('.view-line')).toHaveCount(3);
  for (const line of ['SELECT a', 'FROM t -- kept', 'WHERE a = datediff(b, c)'])
    await expect(workbench.editor).toContainText(line);
});

test('a UDF is tried, kept, inserted, run and deleted', async ({ page, workbench }) => {
  await workbench.openTab('UDFs');
  await workbench.button('NEW UDF').click();
  await page.getByRole('textbox', { name: 'UDF Name' }).fill('backwards');
  await workbench.button('Try it').click();
  await expect(page.getByRole('status', { name: 'Answer' })).toContainText('not or bee to');
  await workbench.button('Create').click();
  await expect(page.getByRole('row', { name: 'backwards' })).toBeVisible();

  await workbench.openTab('QUERY');
  await page.reload();
  await workbench.enter('select ');
  await workbench.button('Insert UDF').click();
  await page.getByRole('menuitem', { name: 'backwards(text string)' }).click();
  await expect(page.getByRole('textbox', { name: 'Query editor' })).toBeFocused();
  await page.keyboard.insertText("'a b'");
  await workbench.button('Execute').click();
  await workbench.expectFirstRows([['b a']]);

  await workbench.openTab('UDFs');
  await page.getByRole('row', { name: 'backwards' }).click();
  await workbench.button('Delete').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByText('No UDFs yet')).toBeVisible();
});
