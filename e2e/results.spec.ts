import { readFile } from 'node:fs/promises';
import { expect, type Locator, type Page } from '@playwright/test';
import { parquetReadObjects } from 'hyparquet';
import readWorkbook from 'read-excel-file/node';
import { test } from './workbench.ts';

const numbers = (count: number) =>
  `(select posexplode(split(space(${count - 1}), ' ')) as (n, blank)) numbers`;

async function downloadBy(page: Page, control: Locator): Promise<Buffer> {
  const downloading = page.waitForEvent('download');
  await control.click();
  return readFile(await (await downloading).path());
}

async function choose(page: Page, label: string, option: string): Promise<void> {
  await page.getByRole('button', { name: new RegExp(` ${label}$`) }).click();
  await page.getByRole('option', { name: option, exact: true }).click();
}

test('the whole result is sorted, filtered, searched, profiled and exported as shown', async ({
  page,
  workbench,
}) => {
  await workbench.execute(
    `select n, if(n % 4 = 0, null, concat('jar', n % 1000)) as label from ${numbers(200_000)}`,
  );
  const heading = workbench.grid.getByRole('columnheader', { name: 'n int' });
  await heading.getByText('int').click();
  await heading.getByText('int').click();
  await workbench.expectFirstRows([[199_999, 'jar999']]);
  await expect(heading).toHaveAttribute('aria-sort', 'descending');

  await workbench.button('Profile columns').click();
  await expect(page.getByRole('listitem', { name: 'label' })).toContainText(
    '750 distinct · 50,000 NULL (25%)',
  );
  await expect(page.getByRole('img', { name: 'Histogram from 0 to 199999' })).toBeVisible();

  await page.getByRole('searchbox', { name: 'Search results' }).pressSequentially('JAR777');
  await expect(workbench.summary).toContainText('200 of 200,000 rows');
  await workbench.button('Sort or filter n').click();
  await page.getByRole('menuitem', { name: 'Filter' }).click();
  await choose(page, 'Keep the rows where it', 'is less than');
  await page.getByRole('textbox', { name: 'Value' }).fill('2,000');
  await workbench.button('Filter').click();
  await expect(page.getByRole('dialog', { name: 'Filter n' })).toContainText('Give a number');
  await page.getByRole('textbox', { name: 'Value' }).fill('2000');
  await workbench.button('Filter').click();
  await expect(workbench.summary).toContainText('2 of 200,000 rows');
  expect(String(await downloadBy(page, workbench.button('Download As CSV')))).toBe(
    '\uFEFFn,label\r\n1777,jar777\r\n777,jar777\r\n',
  );

  await workbench.button('Clear').click();
  await workbench.expectFirstRows([
    [0, 'NULL'],
    [1, 'jar1'],
  ]);
});

test('a cell is inspected, and rows are copied, downloaded and saved', async ({
  page,
  context,
  workbench,
}) => {
  await context.grantPermissions(['clipboard-read']);
  await workbench.execute(`select 9007199254740993 as big, '=мёд' as text, array(1, 2) as list`);
  await workbench.grid.getByRole('gridcell', { name: '[1,2]' }).dblclick();
  await expect(page.getByRole('region', { name: 'Cell' }).locator('pre')).toHaveJSProperty(
    'textContent',
    '[\n  1,\n  2\n]',
  );

  const json = '{"big":9007199254740993,"text":"=мёд","list":[1,2]}';
  const copies = { TSV: 'big\ttext\tlist\n9007199254740993\t', Markdown: '| ---: | --- | --- |', JSON: json };
  for (const [format, part] of Object.entries(copies)) {
    await workbench.button('Copy').click();
    await page.getByRole('menuitem', { name: `Copy as ${format}` }).click();
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain(part);
  }

  async function download(format: string): Promise<Buffer> {
    await workbench.button('Other formats').click();
    return downloadBy(page, page.getByRole('menuitem', { name: `Download As ${format}` }));
  }
  expect(String(await download('JSON'))).toBe(`[\n${json}\n]\n`);
  expect((await readWorkbook(await download('Excel')))[0]!.data[1]).toEqual([
    '9007199254740993',
    '=мёд',
    '[1,2]',
  ]);
  const file = new Uint8Array(await download('Parquet')).buffer;
  expect(await parquetReadObjects({ file })).toEqual([
    { big: 9007199254740993n, text: '=мёд', list: [1, 2] },
  ]);

  async function saveToHdfs(): Promise<void> {
    await workbench.button('Save To HDFS').click();
    await page.getByRole('textbox', { name: 'Path' }).fill('/tmp/out/rows.csv');
    await workbench.button('Save').click();
  }
  await saveToHdfs();
  await expect(page.getByText('Saved /tmp/out/rows.csv')).toBeVisible();
  await saveToHdfs();
  await expect(page.getByRole('dialog', { name: 'Save To HDFS' })).toContainText('exists already');
  await workbench.button('Cancel').click();
  await workbench.execute('dfs -cat /tmp/out/rows.csv');
  await workbench.expectFirstRows([['big,text,list'], ['9007199254740993,=мёд,"[1,2]"']]);
});

test('a result too large to keep is exported as a stream, which can be stopped', async ({
  page,
  workbench,
}) => {
  // A result may fill 16 budgets on the disk.
  await workbench.execute('set skep.memory.budget=16m');
  await workbench.attempt(`select repeat('x', 50000 + n % 2) from ${numbers(500_000)}`);
  await expect(workbench.output.getByRole('alert')).toContainText('too large');
  await workbench.button('Download As CSV').click();
  const job = page.getByRole('group', { name: 'Writing Worksheet1.csv' });
  await expect(job).toContainText('rows');
  await job.getByRole('button', { name: 'Stop' }).click();
  await expect(job).toBeHidden();
  await expect(page.getByRole('alertdialog')).toBeHidden();
});

test('CHART guesses, draws each kind, owns up to sampling, and saves pictures', async ({
  page,
  workbench,
}) => {
  await workbench.execute(
    `select concat('hive ', n % 3) as hive, n as age, n % 50 as jars from ${numbers(6000)}`,
  );
  await page.getByRole('tab', { name: 'CHART' }).click();
  const chart = (name: string) => page.getByRole('img', { name });
  await expect(chart('bar chart of sum of jars by hive').locator('.datum rect')).toHaveCount(3);
  await choose(page, 'Chart', 'Pie');
  await expect(chart('pie chart')).toContainText('33.3%');
  await choose(page, 'Chart', 'Histogram');
  await expect(chart('histogram chart of rows by jars').locator('.datum rect')).toHaveCount(50);
  await choose(page, 'Chart', 'Line');
  await expect(page.getByRole('figure')).toContainText('500 equal stretches');
  await choose(page, 'Chart', 'Scatter');
  await choose(page, 'Colour', 'hive');
  await expect(chart('scatter chart')).toContainText('hive 2');

  const svg = String(await downloadBy(page, workbench.button('Save as SVG')));
  expect(svg.match(/<circle/g)).toHaveLength(5000);
  expect(svg).toContain('sample of 5,000 of 6,000 rows');
  const png = await downloadBy(page, workbench.button('Save as PNG'));
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['PNG', 1920]);
});

test('VISUAL EXPLAIN runs nothing, and after a run shows rows and pruned partitions', async ({
  page,
  workbench,
}) => {
  await workbench.execute(`create table jars (n int) partitioned by (y int);
insert into jars partition (y = 1) values (1), (1), (2); insert into jars partition (y = 2) values (3)`);
  await workbench.enter('set a=1;\ninsert overwrite table jars partition (y = 1) select max(n) from jars');
  await page.keyboard.press('ControlOrMeta+Home');
  await workbench.button('Visual Explain').click();
  await expect(page.getByRole('group', { name: 'Reducer 2' })).toContainText('default.jars');

  await workbench.execute('select n, count(*) from jars where y = 1 group by n');
  await workbench.expectFirstRows([
    [1, 2],
    [2, 1],
  ]);
  await page.getByRole('tab', { name: 'VISUAL EXPLAIN' }).click();
  const map = page.getByRole('group', { name: 'Map 1', exact: true });
  await expect(map).toContainText('1 of 2 partitions read');
  await expect(page.getByRole('button', { name: /^Group By Operator 2 rows .* ms$/ })).toBeVisible();
  await workbench.button('Enlarge the output').click();
  await map.getByRole('button', { name: /^TableScan 3 rows/ }).click();
  await expect(page.getByRole('region', { name: 'TableScan' })).toContainText('1 read, 1 pruned');
  await workbench.button('Execute').focus();
  await expect(workbench.button('Enlarge the output')).toBeVisible();
});
