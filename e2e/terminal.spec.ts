import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { retailCsv } from '../src/samples/retail.ts';
import { SHELL_PROMPT, Terminal } from './terminal.ts';
import { test } from './workbench.ts';

/** The cells of the tables on the screen, without their headers. */
function tableRows(screen: string, header: RegExp): string[][] {
  const lines = screen.split('\n').filter((line) => line.startsWith('|') && !header.test(line));
  return lines.map((line) =>
    line
      .trimEnd()
      .slice(1, -1)
      .split('|')
      .map((cell) => cell.trim()),
  );
}

function topTotals(rows: string[][], key: number, amount: (row: string[]) => number, count: number) {
  const totals = new Map<string, number>();
  for (const row of rows) totals.set(row[key] || 'NULL', (totals.get(row[key] || 'NULL') ?? 0) + amount(row));
  return [...totals].sort((a, b) => b[1] - a[1]).slice(0, count);
}

test('a Beeline handout works as it is typed, and its table shows in the other views', async ({
  page,
  workbench,
}) => {
  const csv = [...retailCsv(5000)].join('');
  const added = ['700001', '11AB', 'Desk Lamp', '2', '9000.00', '19001', 'Norway'];
  const rows = [
    ...csv
      .trim()
      .split('\n')
      .map((line) => line.split(',')),
    added,
  ];
  const cents = (row: string[]) => Math.round(Number(row[4]) * 100);
  const money = ([key, total]: [string, number]) => [key, (total / 100).toFixed(2)];
  const folder = '/user/itv001/warehouse/shop.db/sales';
  const terminal = new Terminal(page);
  await terminal.open();
  await terminal.drop('new.csv', csv);

  await terminal.enter('beeline', /beeline>\s*$/);
  await terminal.enter('!connect jdbc:hive2://m02.example.com:10000/;auth=noSasl', /Enter username.*:\s*$/);
  await terminal.enter('itv001', /Enter password.*:\s*$/);
  const greeting = await terminal.enter('secret', /0: jdbc:hive2:\/\/m02.example.com:10000\/>\s*$/);
  expect(greeting).toContain("Skep's built-in Hive");
  expect(greeting).not.toContain('secret');

  await terminal.enter('set hive.metastore.warehouse.dir = /user/itv001/warehouse;');
  await terminal.enter('create database shop;');
  await terminal.enter('Use shop;');
  expect(await terminal.enter('show tables;')).toContain('No rows selected');
  await terminal.enter(
    "CREATE TABLE IF NOT EXISTS sales (InvoiceNo VARCHAR(255),Code VARCHAR(255),Description VARCHAR(255),Quantity INT,Price DECIMAL(6,2),Buyer INT,Country VARCHAR(255)) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' ;",
  );
  expect(tableRows(await terminal.enter('desc sales;'), /col_name/)[4]).toEqual([
    'price',
    'decimal(6,2)',
    '',
  ]);
  expect(await terminal.enter(`hdfs dfs -put new.csv ${folder}`)).not.toContain('put:');
  expect(await terminal.enter(`load data inpath '${folder}/new.csv' into table sales;`)).toContain(
    'No rows affected',
  );

  const ask = async (query: string, header: RegExp) => tableRows(await terminal.enter(query), header);
  const invoices = async () =>
    (await ask('select * from sales limit 5;', /invoiceno/)).map(([invoice]) => invoice);
  expect(await invoices()).toEqual(rows.slice(0, 5).map(([invoice]) => invoice));
  await terminal.enter('insert into sales values (‘700001’,’11AB’,’Desk Lamp’,2,9000,19001,’Norway’);');
  expect((await invoices())[0]).toBe('700001');

  expect(
    await ask(
      'select buyer, sum(price) as spent from sales group by buyer order by spent desc limit 10;',
      /spent/,
    ),
  ).toEqual(topTotals(rows, 5, cents, 10).map(money));
  const bags = rows.filter((row) => row[2].includes('BAG'));
  const [[average]] = await ask(
    "select avg(price) as mean from sales where description like '%BAG%';",
    /mean/,
  );
  expect(Number(average)).toBeCloseTo(bags.reduce((sum, row) => sum + cents(row), 0) / bags.length / 100, 5);
  expect(
    await ask(
      'select country, sum(price) as total from sales group by country order by total desc limit 10;',
      /total/,
    ),
  ).toEqual(topTotals(rows, 6, cents, 10).map(money));
  const busiest = await ask(
    'select buyer, sum(quantity) as items from sales group by buyer having items>10 order by items desc limit 20;',
    /items/,
  );
  expect(busiest.map(([, items]) => Number(items))).toEqual(
    topTotals(rows, 5, (row) => Number(row[3]), 20).map(([, items]) => items),
  );
  for (const clause of ['sort by', 'order by']) {
    const screen = await terminal.enter(`Select buyer, price from sales ${clause} buyer;`);
    const buyers = tableRows(screen, /buyer/).map(([buyer]) => Number(buyer));
    expect(screen).toContain('5,001 rows selected');
    expect(buyers).toEqual(buyers.toSorted((a, b) => a - b));
    expect(buyers.at(-1)).toBe(19001);
  }
  await terminal.enter('!quit', SHELL_PROMPT);
  expect(await terminal.enter(`hdfs dfs -ls ${folder}`)).toMatch(
    /Found 2 items\n.* itv001 .*000000_0\s*\n.*new\.csv/,
  );

  await workbench.openView('Hive View 2.0');
  await workbench.execute('use shop; select count(*) from sales;');
  await workbench.expectFirstRows([[5001]]);
  await expect(workbench.tables.getByRole('row')).toHaveText(['sales']);
  await page.goto(`./#/files${folder}`);
  await expect(workbench.file('new.csv')).toBeVisible();
});

test('the terminal completes, remembers, takes a pasted script, and stops at Ctrl-C', async ({
  page,
  workbench,
}) => {
  const terminal = new Terminal(page);
  await terminal.open();
  await terminal.paste(
    "cat > 'two words.tsv' <<EOF\né\t1\nb\t2\nEOF\ngzip -k two*\nzcat *.gz | cut -f2 | paste -sd+ -\n",
  );
  await terminal.waitFor(/\n1\+2\s*\n/);

  await page.keyboard.type('hdfs dfs -pu\ttwo\t /tm\t\n');
  await terminal.waitFor(/-put two\\ words.tsv \/tmp\/\s*\n.*\$\s*$/);
  expect(await terminal.enter('hadoop fs -cat /tmp/two* | head -1')).toMatch(/\né\s+1\s*\n/);

  await terminal.enter('kept=yes; cd /tmp');
  for (const endless of [
    'while true; do :; done',
    `hive -S -e "select count(*) from (select explode(split(space(99999), ' ')) x) a, (select explode(split(space(99999), ' ')) y) b where rand() < length(concat(x, y))"`,
  ]) {
    await page.keyboard.press('Control+L');
    await terminal.paste(`echo started; ${endless}; echo "went" on\n`);
    await terminal.waitFor(/\nstarted/);
    await page.keyboard.press('Control+C');
    await terminal.waitFor(SHELL_PROMPT);
    expect(await terminal.text()).not.toContain('went on');
    expect(await terminal.enter('echo $? $kept $PWD')).toContain('130 yes /tmp');
  }

  await page.reload();
  await terminal.waitFor(SHELL_PROMPT);
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Control+W');
  await page.keyboard.type('$(ls | wc -l) files\n');
  await terminal.waitFor(/\n0 2 files/);
  const saving = page.waitForEvent('download');
  await workbench.button('Save Transcript').click();
  expect(await readFile(await (await saving).path(), 'utf8')).toContain(
    '$ echo $? $kept $(ls | wc -l) files\n0 2 files\n',
  );
});

test('a worksheet runs dfs and TRANSFORM', async ({ workbench }) => {
  await workbench.execute(
    "dfs -mkdir /lab; dfs -ls -C -d /lab; select transform('é b') using 'tr b c' as text;",
  );
  await workbench.expectFirstRows([['é c']]);
});

test('commands wait for typing, nano edits, and earlier lines come back', async ({ page, workbench }) => {
  const terminal = new Terminal(page);
  await terminal.open();
  await terminal.enter('read -p "Name: " who', /Name:\s*$/);
  await page.keyboard.type('amy\ncat > a.txt\nfirst\n');
  await page.keyboard.press('Control+D');
  await terminal.waitFor(/first\s*\n.*\$\s*$/);
  await page.keyboard.type('nano a.txt\n');
  await expect(page.getByRole('textbox', { name: 'File text' })).toBeFocused();
  await page.keyboard.type('new ');
  await workbench.button('Save and close').click();
  await expect(page.getByRole('textbox', { name: 'Terminal input' })).toBeFocused();
  expect(await terminal.enter('echo $who $(cat a.txt)')).toContain('amy new first');
  expect(await terminal.enter('!! | wc -w')).toMatch(/\n3\s*\n/);
  await page.keyboard.press('Control+R');
  await page.keyboard.type('nan');
  await terminal.waitFor(/reverse-i-search.*nano a.txt/);
});
