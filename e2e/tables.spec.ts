import { writeFile } from 'node:fs/promises';
import { expect, type Locator, type Page } from '@playwright/test';
import { test } from './workbench.ts';

const field = (page: Page, name: string): Locator => page.getByRole('textbox', { name, exact: true });
const hiveql = (page: Page): Locator => page.getByRole('region', { name: 'HiveQL' });
const submit = (page: Page, name: string): Promise<void> =>
  page.getByRole('dialog').getByRole('button', { name, exact: true }).click();

async function openTab(page: Page, name: string): Promise<Locator> {
  await page.getByRole('tab', { name, exact: true }).click();
  return page.getByRole('tabpanel', { name, exact: true });
}

test('every tab of a table shows it', async ({ page, workbench }) => {
  await workbench.execute(`create table sales (item string comment 'what') partitioned by (year int);
    insert into sales partition (year=2024) values ('tea'), ('jam'); create view teas as select * from sales`);
  await workbench.openTab('TABLES');
  await page.getByRole('searchbox', { name: 'Search Tables' }).fill('sal');
  await expect(page.getByRole('row', { name: 'teas' })).toBeHidden();
  await page.getByRole('row', { name: 'sales' }).click();
  for (const [tab, text] of Object.entries({
    COLUMNS: /item\s*string\s*what/,
    PARTITIONS: 'year=2024',
    DDL: /PARTITIONED\sBY/,
    'STORAGE INFORMATION': 'LazySimpleSerDe',
    'DETAILED INFORMATION': 'MANAGED_TABLE',
    STATISTICS: /Number of Rows\s*2/,
    SAMPLE: /tea\s*2024/,
    FILES: 'year=2024/000000_0',
  }))
    await expect(await openTab(page, tab)).toContainText(text);
  await page.reload();
  await expect(page.getByRole('tabpanel', { name: 'FILES' })).toContainText('1 file');
});

test('tables and databases are created, edited, renamed and dropped', async ({ page, workbench }) => {
  const databaseAction = async (name: string): Promise<void> => {
    await workbench.button('Database actions').click();
    await page.getByRole('menuitem', { name }).click();
  };
  await workbench.openTab('TABLES');
  await databaseAction('Create database');
  await field(page, 'Name').fill('shop');
  await submit(page, 'Create');
  await expect(page).toHaveURL(/tables\/shop$/);

  const comment = "it's ${user.name}; --";
  await workbench.button('NEW TABLE').click();
  await field(page, 'Name').fill('stock');
  await field(page, 'Name of column 1').fill('order');
  await field(page, 'Comment on column 1').fill(comment);
  await workbench.openTab('JOBS');
  await page.goBack();
  await (await openTab(page, 'ADVANCED')).getByText('Transactional').click();
  await (await openTab(page, 'TABLE PROPERTIES')).getByRole('button', { name: 'Add property' }).click();
  await field(page, 'Key of property 1').fill('team');
  await expect(hiveql(page)).toContainText(/CREATE TABLE shop\.stock.*`order` STRING.*ORC.*'team'=''/s);
  await workbench.button('Create').click();
  await expect(page.getByRole('grid', { name: 'Columns' })).toContainText(comment);

  await workbench.button('Edit').click();
  await workbench.button('Add column').click();
  await field(page, 'Name of column 2').fill('count');
  await page.getByRole('combobox', { name: 'Type of column 2' }).fill('int');
  await expect(hiveql(page)).toContainText('ALTER TABLE shop.stock ADD COLUMNS');
  await workbench.button('Save').click();
  await expect(page.getByRole('grid', { name: 'Columns' })).toContainText(/count\s*int/);

  await (await openTab(page, 'STATISTICS')).getByRole('button', { name: 'Recompute' }).click();
  await submit(page, 'Recompute');
  await expect(page.getByRole('grid', { name: 'Column statistics' })).toContainText('count');

  await workbench.button('Rename').click();
  await field(page, 'Name').fill('goods');
  await submit(page, 'Rename');
  await databaseAction('Edit database');
  await field(page, 'Owner').fill('ann');
  await submit(page, 'Save');
  await databaseAction('Rename database');
  await field(page, 'Name').fill('store');
  await submit(page, 'Rename');
  await expect(page).toHaveURL(/tables\/store$/);

  await page.getByRole('row', { name: 'goods' }).click();
  await workbench.button('Drop').click();
  await expect(hiveql(page)).toContainText('DROP TABLE store.goods;');
  await submit(page, 'Drop');
  await expect(page.getByRole('region', { name: 'Database' })).toContainText('No tables yet');
  await databaseAction('Drop database');
  await submit(page, 'Drop');
  await expect(page).toHaveURL(/tables\/default$/);
});

test('Upload Table asks what a file leaves open, and takes edits', async ({ page, workbench }) => {
  await workbench.button('NEW TABLE').click();
  await workbench.button('Upload Table').click();
  const choosing = page.waitForEvent('filechooser');
  await workbench.button('Browse').click();
  const buffer = Buffer.from('Bericht\n\nTag;Größe;Nr\n01.02.2024;1,5;007\n', 'latin1');
  await (await choosing).setFiles({ name: 'Messung 1.csv', mimeType: 'text/csv', buffer });
  await expect(page.getByRole('combobox', { name: 'Field Delimiter' })).toHaveValue(';');
  await expect(page.getByRole('checkbox', { name: 'Is first row header?' })).toBeChecked();
  await expect(workbench.button('Create')).toBeDisabled();
  await workbench.button('Western European').click();
  await workbench.button('month first: 2024-01-02').click();

  await page.getByRole('combobox', { name: 'Type of column 2' }).fill('int');
  await expect(page.getByRole('region', { name: 'Questions and notes' })).toContainText(
    '"1,5" (line 4) does not fit größe',
  );
  await page.getByRole('combobox', { name: 'Type of column 2' }).fill('double');
  await field(page, 'Name of column 2').fill('size');
  await expect(hiveql(page)).toContainText("size DOUBLE COMMENT 'Größe'");
  await workbench.button('Create').click();
  await expect(page.getByRole('heading', { name: 'messung_1' })).toBeVisible();
  await expect(page.getByRole('grid', { name: 'Sample' }).getByRole('gridcell')).toHaveText([
    '2024-01-02',
    '1.5',
    '007',
  ]);
});

test('a table is made from a drop, a paste and a file in HDFS', async ({ page, workbench }) => {
  const create = async (table: string, cells: string[]): Promise<void> => {
    await field(page, 'Table Name').fill(table);
    await workbench.button('Create').click();
    await expect(page.getByRole('heading', { name: table })).toBeVisible();
    await expect(page.getByRole('grid', { name: 'Sample' }).getByRole('gridcell')).toHaveText(cells);
  };
  const path = test.info().outputPath('pets.json');
  await writeFile(path, '[{"pet": "cat", "legs": 4}]');
  await workbench.openTab('TABLES');
  await expect(workbench.button('Define columns')).toBeVisible();
  await workbench.drop(path);
  await workbench.button('Copy the file to HDFS').click();
  await create('dropped', ['cat', '4']);

  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', 'city\tpeople\r\nOslo\t709000\r\n');
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  });
  await create('pasted', ['Oslo', '709000']);

  await workbench.button('NEW TABLE').click();
  await workbench.button('Upload Table').click();
  await page.getByText('Upload from HDFS').click();
  await page.getByRole('row', { name: 'pets.json' }).click();
  await create('picked', ['cat', '4']);

  await page.goto('./#/files/user/hive/warehouse/pasted/000000_0');
  await workbench.button('Create table').click();
  await create('copied', ['Oslo', '709000']);
});
