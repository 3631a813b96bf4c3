import { expect } from '@playwright/test';
import { driversCsv, timesheetCsv } from '../src/samples/drivers.ts';
import { retailCsv } from '../src/samples/retail.ts';
import { test } from './workbench.ts';

const rowsOf = (csv: string) =>
  csv
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','));

const sumOf = (rows: string[][], column: number) => rows.reduce((sum, row) => sum + Number(row[column]), 0);

function groupBy(rows: string[][], column: number): [string, string[][]][] {
  const groups = new Map(rows.map((row) => [row[column], [] as string[][]]));
  for (const row of rows) groups.get(row[column])!.push(row);
  return [...groups];
}

/** The select list by which handouts cut a line into fields. */
const fields = (count: number) =>
  Array.from({ length: count }, (_, i) => `regexp_extract(line, '^(?:([^,]*),?){${i + 1}}', 1)`).join(', ');

test('an Ambari handout works click by click, and everything survives a reload', async ({
  page,
  workbench,
}) => {
  const drivers = rowsOf(driversCsv()).slice(1);
  const totals = groupBy(rowsOf(timesheetCsv()).slice(1), 0).map(([id, weeks]) => [
    id,
    sumOf(weeks, 2),
    sumOf(weeks, 3),
  ]);
  const joined = totals.map(([id, ...sums], index) => [id, drivers[index][1], ...sums]).slice(0, 10);

  await workbench.openView('Files View');
  await workbench.file('user').click();
  await workbench.file('maria_dev').click();
  await workbench.upload('drivers.csv', driversCsv());
  await workbench.upload('timesheet.csv', timesheetCsv());

  await workbench.openView('Hive View 2.0');
  await workbench.execute('create table raw_drivers (line STRING);');
  await workbench.execute("LOAD DATA INPATH '/user/maria_dev/drivers.csv' OVERWRITE INTO TABLE raw_drivers;");
  await expect(workbench.output).toContainText('/user/hive/warehouse/raw_drivers/drivers.csv');

  await workbench.openView('Files View');
  await expect(workbench.file('timesheet.csv')).toBeVisible();
  await expect(workbench.file('drivers.csv')).toBeHidden();

  await workbench.openView('Hive View 2.0');
  await workbench.execute(
    'create table crew (id INT, name STRING, ssn BIGINT, place STRING, ok STRING, plan STRING);',
  );
  await workbench.execute(`insert overwrite table crew select ${fields(6)} from raw_drivers;`);
  await workbench.execute('select * from crew limit 10;');
  await workbench.expectFirstRows([
    ['NULL', 'name', 'NULL', 'location', 'certified', 'wage-plan'],
    ...drivers.slice(0, 9),
  ]);

  await workbench.execute(`create table raw_weeks (line string);
LOAD DATA INPATH '/user/maria_dev/timesheet.csv' OVERWRITE INTO TABLE raw_weeks;
create table weeks (id INT, week INT, hours INT, miles INT);
insert overwrite table weeks select ${fields(4)} from raw_weeks;
select id, sum(hours), sum(miles) from weeks group by id;`);
  await workbench.expectFirstRows([['NULL', 'NULL', 'NULL'], ...totals.slice(0, 5)]);

  await workbench.execute(`select c.id, c.name, w.hours, w.miles from crew c
join (select id, sum(hours)hours, sum(miles)miles from weeks group by id) w on (c.id = w.id);`);
  await workbench.expectFirstRows(joined);
  await expect(workbench.summary).toContainText('34 rows');

  await page.reload();
  await expect(workbench.tables.getByRole('row')).toHaveText(['crew', 'raw_drivers', 'raw_weeks', 'weeks']);
  await expect(workbench.editor).toContainText('w.miles');
  await workbench.button('Execute').click();
  await workbench.expectFirstRows(joined);
});

test('a retail analysis works as pasted from an article', async ({ page, workbench }) => {
  const csv = [...retailCsv(20_000)].join('');
  const lines = rowsOf(csv);
  await page.goto('#/files/user/maria_dev');
  await workbench.upload('sales.csv', csv);

  await workbench.openView('Hive View 2.0');
  await workbench.execute(`set hive.metastore.warehouse.dir = /user/maria_dev/warehouse;
create database shop; Use shop;
CREATE TABLE sales (invoice VARCHAR(20), code VARCHAR(20), item VARCHAR(99), units INT,
price DECIMAL(6,2), buyer INT, country VARCHAR(50)) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' ;
load data inpath '/user/maria_dev/sales.csv' into table sales;`);
  await expect(workbench.output).toContainText('/user/maria_dev/warehouse/shop.db/sales/sales.csv');
  await expect(workbench.tables.getByRole('row')).toHaveText(['sales']);

  await workbench.execute(
    'select count(*) as n, sum(price) as total, country from sales group by country order by total desc',
  );
  await workbench.expectFirstRows(
    groupBy(lines, 6)
      .map(([country, sold]) => [sold.length, sumOf(sold, 4).toFixed(2), country])
      .sort((a, b) => Number(b[1]) - Number(a[1]))
      .slice(0, 5),
  );

  const bags = lines.filter((line) => line[2].includes('BAG'));
  await workbench.execute("select avg(price) from sales where item like '%BAG%';");
  await workbench.expectFirstRows([[(sumOf(bags, 4) / bags.length).toFixed(6)]]);

  await workbench.execute(
    'select buyer, sum(units) as n from sales group by buyer having n>10 order by n desc limit 20;',
  );
  await workbench.expectFirstRows(
    groupBy(lines, 5)
      .map(([buyer, sold]) => [buyer || 'NULL', sumOf(sold, 3)])
      .sort((a, b) => Number(b[1]) - Number(a[1]))
      .slice(0, 3),
  );

  await workbench.execute(`insert into sales values (‘7’,’X1’,’Honey jar’,2,45,1,’Malta’);
select * from sales where buyer = 1;`);
  await workbench.expectFirstRows([[7, 'X1', 'Honey jar', 2, '45.00', 1, 'Malta']]);

  const sortBy =
    'select buyer from (select distinct buyer from sales where buyer > 1 order by buyer limit 9) b sort by buyer';
  await workbench.execute(sortBy);
  await expect(workbench.output.getByRole('note')).toContainText('mapreduce.job.reduces');

  await workbench.execute(`set mapreduce.job.reduces=2; ${sortBy}`);
  await expect(workbench.grid.getByText(/^Reducer/)).toHaveText(['Reducer 1 of 2', 'Reducer 2 of 2']);
  const buyers = (await workbench.rows()).flat().map(Number);
  expect(buyers.filter((buyer, index) => buyer < buyers[index - 1])).toHaveLength(1);
});
