import { readFile, writeFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { test, Workbench } from './workbench.ts';

const numbers = (count: number) => `(select posexplode(split(space(${count - 1}), ' ')) as (n, blank))`;

test('the first screen runs a sample in one click', async ({ page, workbench }) => {
  await page.getByRole('button', { name: 'Online retail' }).click();
  await expect(workbench.grid.getByRole('gridcell').first()).toHaveText('United Kingdom');

  await workbench.tables.getByRole('row', { name: 'sample_retail' }).click();
  await expect(workbench.tables.getByRole('row', { name: 'unit_price' })).toContainText('decimal(6,2)');
  await workbench.tables.getByRole('row', { name: 'sample_retail' }).hover();
  await workbench.button('Show the first rows').click();
  await expect(workbench.summary).toContainText('100 rows');
});

test('each statement has a result, and a key runs the one at the cursor', async ({ page, workbench }) => {
  await workbench.execute("select 'a;b';\nselect 2;\nselect 3");
  await workbench.expectFirstRows([[3]]);
  await page.getByRole('radio', { name: "1. select 'a;b'" }).click();
  await workbench.expectFirstRows([['a;b']]);

  await workbench.editor.click();
  for (const key of ['ControlOrMeta+End', 'ArrowUp', 'ControlOrMeta+Enter']) await page.keyboard.press(key);
  await workbench.expectFirstRows([[2]]);

  for (const key of ['ControlOrMeta+Home', 'Shift+End']) await page.keyboard.press(key);
  await workbench.button('Execute').click();
  await workbench.expectFirstRows([['a;b']]);
});

test('an error is underlined, explained, fixed in one click, and the script goes on from it', async ({
  page,
  workbench,
}) => {
  await workbench.attempt('create table hives (weight int);\nselect wieght from hives;\ndrop table hives;');
  await expect(workbench.output.getByRole('alert')).toContainText('[Error 10004]');
  await expect(page.locator('.squiggly-error')).toHaveCount(1);
  await expect(workbench.tables.getByRole('row')).toHaveText(['hives']);

  await workbench.output.getByRole('button', { name: 'weight' }).click();
  await expect(workbench.editor).toContainText('select weight from');
  await expect(page.locator('.squiggly-error')).toHaveCount(0);

  await expect(workbench.output).toContainText('1 later statement did not run');
  await workbench.button('Retry from here').click();
  await expect(page.getByRole('radio')).toHaveText([/select weight/, /drop table/]);
  await expect(workbench.tables).toBeHidden();
});

test('Stop ends a long statement, and the next one runs', async ({ page, workbench }) => {
  await workbench.enter(
    `select sum(a.n * b.n % 7 * c.n) from ${numbers(9000)} a, ${numbers(9000)} b, ${numbers(9000)} c`,
  );
  await workbench.button('Execute').click();
  await workbench.openTab('JOBS');
  await expect(page.getByRole('gridcell', { name: 'RUNNING' })).toBeVisible();
  await workbench.openTab('QUERY');
  await workbench.button('Stop').click();
  await expect(workbench.output).toContainText('Stopped');

  await workbench.execute('select 1');
  await workbench.expectFirstRows([[1]]);
});

test('LOG links to the files that a statement made, and gives way to the next rows', async ({
  page,
  workbench,
}) => {
  await workbench.execute('create table combs as select 1 as cells');
  await page.getByRole('tab', { name: 'LOG' }).click();
  await workbench.output.getByRole('link', { name: '/user/hive/warehouse/combs' }).first().click();
  await expect(workbench.file('000000_0')).toBeVisible();

  await page.goBack();
  await workbench.execute('select * from combs');
  await workbench.expectFirstRows([[1]]);
});

test('the grid scrolls five million rows', async ({ page, workbench }) => {
  await workbench.execute(
    `select a.n * 1000 + b.n + 1 as n from ${numbers(5000)} a, ${numbers(1000)} b order by n`,
  );
  const active = workbench.grid.getByRole('gridcell', { selected: true });
  await workbench.grid.getByRole('gridcell').first().click();
  await page.keyboard.press('ControlOrMeta+End');
  await expect(active).toHaveText('5000000');
  await expect(active).toBeInViewport({ ratio: 0.9 });
  await page.keyboard.press('ArrowUp');
  await expect(active).toHaveText('4999999');

  await workbench.grid.evaluate((grid) => grid.scrollTo(0, (grid.scrollHeight - grid.clientHeight) / 2));
  await expect(workbench.grid.getByRole('gridcell', { name: '2500000' })).toBeInViewport();
  await page.mouse.wheel(0, 26 * 100);
  await expect(workbench.grid.getByRole('gridcell', { name: '2500100' })).toBeInViewport();
});

test('the grid scrolls 2,000 columns, and resizes them', async ({ page, workbench }) => {
  await workbench.execute(`select ${Array.from({ length: 2000 }, (_, index) => index).join()}`);
  const active = workbench.grid.getByRole('gridcell', { selected: true });
  await workbench.grid.getByRole('gridcell').first().click();
  const { x, y, width } = (await workbench.grid.getByRole('columnheader', { name: '_c0' }).boundingBox())!;
  await page.mouse.move(x + width - 1, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + width + 99, y + 10);
  await page.mouse.up();
  await expect(active).toHaveCSS('width', `${width + 100}px`);

  await page.keyboard.press('End');
  await expect(active).toHaveText('1999');
  await expect(active).toBeInViewport();
});

test('a range is copied, and a result downloaded, with text kept as text', async ({ page, workbench }) => {
  await workbench.execute(`select -1 as a, 'x,"y"' as b, '=1+1' as c, null as d, 'NULL' as e, '' as f`);
  await workbench.grid.getByRole('gridcell', { name: '=1+1' }).click();
  for (const key of ['Shift+ArrowRight', 'Shift+ArrowRight', 'ControlOrMeta+C'])
    await page.keyboard.press(key);
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(`"'=1+1"\t\tNULL`);

  const downloading = page.waitForEvent('download');
  await workbench.button('Download As CSV').click();
  const csv = await readFile(await (await downloading).path(), 'utf8');
  expect(csv).toBe(`\uFEFFa,b,c,d,e,f\r\n-1,"x,""y""","'=1+1",,NULL,""\r\n`);
});

test('a form asks for the variables that the script does not set', async ({ page, workbench }) => {
  await workbench.enter("set hivevar:given=1; select ${given} + ${asked}, '${hiveconf:word}'");
  const form = page.getByRole('group', { name: 'Variables' });
  await expect(form.getByRole('textbox')).toHaveCount(2);
  await form.getByLabel('asked').fill('41');
  await form.getByLabel('hiveconf:word').fill('two words');
  await workbench.button('Execute').click();
  await workbench.expectFirstRows([[42, 'two words']]);
});

test('worksheets are shared between tabs, and a closed one can be reopened', async ({
  page,
  context,
  workbench,
}) => {
  await workbench.enter('select 1');
  await workbench.button('New worksheet').click();
  await workbench.enter('select 2');

  const other = new Workbench(await context.newPage());
  await other.page.goto('./');
  await other.page.getByRole('tab', { name: 'Worksheet2' }).click();
  await expect(other.editor).toHaveText('select 2');
  await other.enter('select 22');
  await expect(workbench.editor).toHaveText('select 22');

  await page.getByRole('tab', { name: 'Worksheet2' }).getByTitle('Close').click();
  await expect(workbench.editor).toHaveText('select 1');
  await page.getByRole('button', { name: 'NOTIFICATIONS' }).click();
  await workbench.button('Reopen').click();
  await expect(workbench.editor).toHaveText('select 22');
});

test('a script is opened from a file and saved to one', async ({ page, workbench }) => {
  const script = "select 'мёд';\n";
  await workbench.button('Worksheet actions').click();
  const choosing = page.waitForEvent('filechooser');
  await page.getByRole('menuitem', { name: 'Open .hql file' }).click();
  await (await choosing).setFiles({ name: 'lab 1.hql', mimeType: 'text/plain', buffer: Buffer.from(script) });
  await expect(page.getByRole('tab', { name: 'lab 1', selected: true })).toBeVisible();

  await workbench.button('Worksheet actions').click();
  const downloading = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'Download as .hql' }).click();
  const file = await downloading;
  expect([file.suggestedFilename(), await readFile(await file.path(), 'utf8')]).toEqual([
    'lab 1.hql',
    script,
  ]);
});

test('a dropped CSV can go to the home folder, and a note fixes its delimiter', async ({
  page,
  workbench,
}, info) => {
  const path = info.outputPath('jars.csv');
  await writeFile(path, 'clover,3\nheather,5\n');
  await workbench.editor.click();
  await workbench.drop(path);
  await workbench.button('Copy the file to HDFS').click();
  await expect(page.getByRole('alertdialog')).toContainText('/user/maria_dev/jars.csv');
  await workbench.openTab('QUERY');

  await workbench.execute(`create table jars (honey string, n int);
load data inpath 'jars.csv' into table jars; select * from jars`);
  await workbench.expectFirstRows([['clover,3', 'NULL']]);
  await workbench.output.getByRole('button', { name: 'commas' }).click();
  await workbench.expectFirstRows([['clover', 3]]);
});
