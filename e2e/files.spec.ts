import { mkdir, writeFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { act, choose, contents, downloaded, HOME, select, visit } from './files-view.ts';
import { test, Workbench } from './workbench.ts';

test.beforeEach(({ workbench }) => visit(workbench, HOME));

test('renames, copies, moves and sets permissions, and all is there after a reload', async ({
  workbench,
  page,
}) => {
  await workbench.upload('a.csv', '1,2\n');
  await act(workbench, 'New Folder', 'Add', { Name: 'data #1' });
  await select(workbench, 'a.csv');
  await act(workbench, 'Rename', 'Rename', { Name: '<b>.csv' });
  await select(workbench, '<b>.csv');
  await act(workbench, 'Copy', 'Copy', { 'To folder': 'file:///home/maria_dev' });
  await workbench.button('Permissions').click();
  await page.getByRole('group', { name: 'Other' }).getByText('Write').click();
  await workbench.button('Save').click();
  await workbench.button('Move').click();
  await page.getByRole('option', { name: 'data #1' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Move' }).click();
  await expect(workbench.file('<b>.csv')).toBeHidden();
  await workbench.file('data #1').click();
  await page.reload();
  await expect(page.getByRole('row', { name: '<b>.csv' })).toContainText('-rw-r--rw-');
  await page.getByRole('radio', { name: 'Local disk' }).click();
  await expect(page.getByRole('list', { name: 'Path' })).toContainText('home');
  await workbench.file('<b>.csv').click();
  await expect(contents(page)).toHaveText('1,2');
});

test('asks about a name that is taken, and restores from the trash what was replaced', async ({
  workbench,
  page,
}) => {
  await workbench.upload('a.txt', 'old');
  await choose(workbench, 'a.txt', 'newer');
  await page.getByRole('radio', { name: 'Replace' }).click();
  await workbench.button('Continue').click();
  await expect(page.getByRole('row', { name: 'a.txt' })).toContainText('5 B');
  await select(workbench, 'a.txt');
  await act(workbench, 'Delete', 'Delete');
  await expect(workbench.file('a.txt')).toBeHidden();
  await workbench.button('Trash').click();
  await expect(workbench.button('Empty Trash')).toBeVisible();
  await page.getByRole('searchbox').fill('*.TXT');
  await page.getByRole('row', { name: 'a.txt' }).filter({ hasText: '3 B' }).click();
  await workbench.button('Restore').click();
  await expect(page.getByText('1 deletion', { exact: true })).toBeVisible();
  await visit(workbench, `${HOME}/a.txt`);
  await expect(contents(page)).toHaveText('old');
});

test('unzips, concatenates and downloads a folder', async ({ workbench, page }) => {
  await choose(workbench, 'parts.zip', zipSync({ a: strToU8('1\n'), b: strToU8('2\n') }));
  await select(workbench, 'parts.zip');
  await workbench.button('Unzip').click();
  await select(workbench, 'parts');
  const folder = await downloaded(page, () => workbench.button('Download').click());
  expect([folder.name, strFromU8(unzipSync(folder.bytes)['parts/b']!)]).toEqual(['parts.zip', '2\n']);
  await workbench.file('parts').click();
  await select(workbench, 'a', 'b');
  const joined = await downloaded(page, () => act(workbench, 'Concatenate', 'Concatenate'));
  expect(joined.bytes.toString()).toBe('1\n2\n');
});

test('writes a new file, and edits one without touching its other bytes', async ({ workbench, page }) => {
  const typeAndSave = async (text: string) => {
    await page.getByRole('region', { name: 'Files View' }).locator('.view-lines').click();
    await page.keyboard.press('ControlOrMeta+End');
    await page.keyboard.insertText(text);
    await workbench.button('Save').click();
    await expect(contents(page)).toContainText(text);
  };
  await act(workbench, 'New File', 'Create', { Name: 'notes.txt' });
  await typeAndSave('hello');
  await workbench.button('Home').click();
  await workbench.upload('excel.csv', '\uFEFFa\x01é\r\nb\r\n');
  await workbench.file('excel.csv').click();
  await expect(contents(page)).toContainText('a^Aé');
  await workbench.button('Edit').click();
  await typeAndSave('c');
  const { bytes } = await downloaded(page, () => workbench.button('Download').click());
  expect(bytes.toString()).toBe('\uFEFFa\x01é\r\nb\r\nc');
});

test('pages through a long file', async ({ workbench, page }) => {
  await workbench.upload('long.txt', Array.from({ length: 50_000 }, (_, n) => `line ${n}\n`).join(''));
  await workbench.file('long.txt').click();
  await expect(contents(page)).toContainText(/^line 0\n/);
  await workbench.button('Last page').click();
  await expect(contents(page)).toContainText('line 49999');
});

test('follows a query in another tab, and previews the ORC that it wrote', async ({
  workbench,
  page,
  context,
}) => {
  await workbench.upload('a.txt', '7\n');
  const other = new Workbench(await context.newPage());
  await other.page.goto('./');
  await other.execute(
    `create table t (n int); load data inpath 'a.txt' into table t; create table o stored as orc as select n from t`,
  );
  await expect(workbench.file('a.txt')).toBeHidden();
  await visit(workbench, '/user/hive/warehouse/o');
  await page.getByRole('grid').getByRole('link').first().click();
  await expect(page.getByRole('grid', { name: 'File contents' }).getByRole('gridcell')).toHaveText(['7']);
  await page.getByRole('radio', { name: 'Schema' }).click();
  await expect(page.getByRole('grid', { name: 'Schema' })).toContainText('int');
});

test('takes a dropped folder, and works by keyboard', async ({ workbench, page }) => {
  const folder = test.info().outputPath('dropped');
  await mkdir(`${folder}/inner`, { recursive: true });
  await writeFile(`${folder}/inner/a.txt`, 'dropped');
  await expect(page.getByText('This folder is empty')).toBeVisible();
  await workbench.drop(folder);
  await select(workbench, 'dropped');
  await page.keyboard.press('F2');
  await page.keyboard.type('renamed\n');
  await expect(workbench.file('renamed')).toBeVisible();
  await select(workbench, 'renamed');
  await page.keyboard.press('Enter');
  await expect(workbench.file('inner')).toBeVisible();

  await page.keyboard.press('Enter');
  await expect(workbench.file('a.txt')).toBeVisible();
});

test('draws only the rows in sight of 10,000 files', async ({ workbench, page }) => {
  await workbench.button('Upload').click();
  await page
    .getByRole('dialog')
    .locator('input[type=file]')
    .first()
    .evaluate((input: HTMLInputElement) => {
      const picked = new DataTransfer();
      for (let n = 10_000; n < 20_000; n++) picked.items.add(new File([], `part-${n}`));
      input.files = picked.files;
      input.dispatchEvent(new Event('change', { bubbles: true }));
    });
  await expect(workbench.file('part-10000')).toBeVisible({ timeout: 60_000 });
  expect(await page.getByRole('row').count()).toBeLessThan(100);
  await select(workbench, 'part-10000');
  await page.keyboard.press('End');
  await expect(workbench.file('part-19999')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+A');
  await expect(page.getByText('10,000 of 10,000 selected')).toBeVisible();
});
