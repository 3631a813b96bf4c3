import { mkdir, writeFile } from 'node:fs/promises';
import { expect, type Locator, type Page } from '@playwright/test';
import { strToU8, zipSync } from 'fflate';
import { act, choose, contents, downloaded, HOME, select, visit } from './files-view.ts';
import { test, Workbench } from './workbench.ts';

const fileText = (page: Page) => page.getByRole('region', { name: 'Files View' }).locator('.view-lines');

async function edit(workbench: Workbench, name: string, typed = '') {
  await workbench.file(name).click();
  await workbench.button('Edit').click();
  await fileText(workbench.page).click();
  await workbench.page.keyboard.press('ControlOrMeta+End');
  if (typed) await workbench.page.keyboard.insertText(typed);
}

async function secondTab({ page }: Workbench) {
  const other = new Workbench(await page.context().newPage());
  await other.page.goto('./');
  return other;
}

async function dropOn(target: Locator, path: string) {
  const { x, y, width, height } = (await target.boundingBox())!;
  const devTools = await target.page().context().newCDPSession(target.page());
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await devTools.send('Input.dispatchDragEvent', { type, x: x + width / 2, y: y + height / 2, data });
}

test('restores a dropped table beside the one that has taken its name', async ({ workbench, page }) => {
  await workbench.execute(
    'create table t (n int); insert into t values (7); drop table t; create table t (s string)',
  );
  await visit(workbench, HOME);
  await workbench.button('Trash').click();
  await page.getByRole('row', { name: 'Table default.t' }).click();
  await workbench.button('Restore').click();
  await expect(page.getByRole('dialog', { name: 'Table default.t already exists' })).toBeVisible();
  await workbench.button('Continue').click();
  await expect(page.getByText('as table default.t_copy_1')).toBeVisible();
  await expect(page.getByText('The trash is empty')).toBeVisible();
  await page.goto('./#/query');
  await workbench.execute('select * from t_copy_1');
  await workbench.expectFirstRows([[7]]);
});

test('unsaved edits follow their file, and outlive it', async ({ workbench, page }) => {
  await visit(workbench, HOME);
  await workbench.upload('a.txt', 'old');
  await edit(workbench, 'a.txt', ' and typed');
  await workbench.button('Home').click();
  await select(workbench, 'a.txt');
  await act(workbench, 'Rename', 'Rename', { Name: 'b.txt' });
  await workbench.file('b.txt').click();
  await expect(fileText(page)).toHaveText('old and typed');

  const other = await secondTab(workbench);
  await other.execute('dfs -mkdir d; dfs -cp b.txt copy.txt; dfs -mv b.txt d; dfs -mv d e');
  await expect(page).toHaveURL(/e\/b\.txt$/);
  await workbench.button('Save').click();
  await expect(contents(page)).toHaveText('old and typed');

  await workbench.button('Home').click();
  await edit(workbench, 'copy.txt', '!');
  await workbench.button('Home').click();
  await select(workbench, 'copy.txt');
  await act(workbench, 'Delete', 'Delete');
  await expect(workbench.file('copy.txt')).toBeHidden();
  await workbench.button('Go on editing').click();
  await workbench.button('Save a copy').click();
  await workbench.file('copy.txt').click();
  await expect(contents(page)).toHaveText('old!');
});

test('an unchanged editor shows the file that replaced its own, and keeps mixed line ends', async ({
  workbench,
  page,
}) => {
  await visit(workbench, HOME);
  await workbench.upload('a.txt', 'old');
  await edit(workbench, 'a.txt');
  await workbench.button('Home').click();
  await choose(workbench, 'a.txt', 'one\r\ntwo\nthree\rfour\r\n');
  await page.getByRole('radio', { name: 'Replace' }).click();
  await workbench.button('Continue').click();
  await workbench.file('a.txt').click();
  await expect(fileText(page)).toContainText('three');
  await expect(workbench.button('Save')).toBeDisabled();
  await fileText(page).click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.insertText('five');
  await workbench.button('Save').click();
  const { bytes } = await downloaded(page, () => workbench.button('Download').click());
  expect(bytes.toString()).toBe('one\r\ntwo\nthree\rfour\r\nfive');
});

test('Permissions changes only what was changed in it', async ({ workbench, page }) => {
  await workbench.execute('dfs -mkdir d; dfs -touchz d/inner secret; dfs -chmod 600 secret d/inner');
  await visit(workbench, HOME);
  await select(workbench, 'd', 'secret');
  await workbench.button('Permissions').click();
  await page.getByRole('textbox', { name: 'Owner' }).fill('ann');
  await page.getByText('Also everything inside').click();
  await workbench.button('Save').click();
  await expect(page.getByRole('row', { name: 'secret' })).toContainText(/ann.*-rw-------/);
  await workbench.button('Permissions').click();
  await page.getByRole('group', { name: 'Group' }).getByText('Write').click();
  await workbench.button('Save').click();
  await expect(page.getByRole('row', { name: 'secret' })).toContainText('-rw--w----');
  await expect(page.getByRole('row', { name: 'drwxrwxr-x' })).toBeVisible();
  await workbench.file('d').click();
  await expect(page.getByRole('row', { name: 'inner' })).toContainText(/ann.*-rw-------/);
});

test('a dropped tree arrives whole, in the folder that it was dropped on', async ({ workbench, page }) => {
  const tree = test.info().outputPath('tree');
  await mkdir(`${tree}/empty`, { recursive: true });
  await writeFile(`${tree}/load.hql`, 'select 1');
  await dropOn(workbench.editor, tree);
  await expect(page.getByText('Uploaded 2 items')).toBeVisible();
  await visit(workbench, `${HOME}/tree`);
  await expect(workbench.file('load.hql')).toBeVisible();
  await dropOn(page.getByRole('row', { name: 'empty' }).getByRole('gridcell').first(), tree);
  await visit(workbench, `${HOME}/tree/empty/tree`);
  await expect(page.getByRole('grid').getByRole('link')).toHaveText(['empty', 'load.hql']);
});

test('a zip that is dropped on the first screen opens', async ({ workbench, page }) => {
  const zip = test.info().outputPath('data.zip');
  await writeFile(zip, zipSync({ 'a.csv': strToU8('1\n'), 'b.csv': strToU8('2\n') }));
  await dropOn(workbench.editor, zip);
  await expect(workbench.file('b.csv')).toBeVisible();

  await page.getByRole('button', { name: 'Name', exact: true }).dblclick();
  await select(workbench, 'a.csv', 'b.csv');
  const joined = await downloaded(page, () => act(workbench, 'Concatenate', 'Concatenate'));
  expect(joined.bytes.toString(), 'Concatenate follows the order shown').toBe('2\n1\n');
});

test('dialogs name the table that reads a folder, and end with Back', async ({ workbench, page }) => {
  await workbench.execute(`create external table sales (n int) location '${HOME}/data/sales'`);
  await visit(workbench, HOME);
  await workbench.file('data').click();
  await select(workbench, 'sales');
  for (const action of ['Rename', 'Move', 'Delete']) {
    await workbench.button(action).click();
    await expect(page.getByRole('dialog')).toContainText('The table default.sales reads from this folder');
    if (action !== 'Delete') await workbench.button('Cancel').click();
  }
  await page.goBack();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(workbench.file('data')).toBeVisible();
});
