import { expect, test } from 'vitest';
import { atCaret, openAssistant } from '../testing/assistant.ts';

const { assistant } = await openAssistant();

async function offered(marked, ...kinds) {
  const { suggestions } = await assistant.complete(...atCaret(marked));
  return suggestions
    .filter(({ kind }) => kinds.length === 0 || kinds.includes(kind))
    .map(({ label }) => label);
}

const ORDERS = 'id customer_id total date items region';

test.each([
  ['select ‸ from orders', ORDERS],
  ['select count(‸ from orders', ORDERS],
  ['select from orders where to‸', ORDERS],
  ['select id, from orders group by ‸', ORDERS],
  ['select c.‸ from orders o join customers c on', 'id name address'],
  ['select 1 from orders o left join customers c on o.id = c.‸', 'id name address'],
  ['select ‸ from archive.old_orders a, customers', 'a.id note customers.id name address'],
  ['select address.‸ from customers', 'city geo'],
  ['select c.address.geo.l‸ from customers c', 'lat lon'],
  ['select items[0].‸ from orders', 'sku price'],
  ['select item.‸ from orders lateral view explode(items) e as item', 'sku price'],
  ['select t.‸ from (select id, total * 2 as twice from orders) t', 'id twice'],
  ['select * from (select ‸ from customers) t join orders', 'id name address'],
  ['with a as (select name from customers), b as (select *, 1 one from a) select ‸ from b', 'name one'],
  ['with a as (select name from customers), b as (select ‸ from a) select 1', 'name'],
  ['select 1 from customers c where exists (select 1 from orders where c.‸)', 'id name address'],
  ['select id from orders union all select ‸ from archive.old_orders', 'id note'],
  ['select * from customers\nselect ‸ from archive.old_orders', 'id note'],
  ['from customers insert into t select ‸', 'id name address'],
  ['select ‸ from missing m join customers c', 'id name address'],
  ['select (1 +) from customers where ‸', 'id name address'],
  ['update customers set ‸', 'id name address'],
  ['insert into archive.old_orders (id, ‸', 'id note'],
  ['merge into archive.old_orders t using customers s on s.‸', 'id name address'],
  ['create table fresh (a int); alter table fresh add columns (b int); select ‸ from fresh', 'a b'],
  ['set hivevar:t=customers; select ‸ from ${t}', 'id name address'],
  ["select 'a‸' from orders", ''],
  ['select -- a‸\n 1 from orders', ''],
  ['select id as ‸ from orders', ''],
])('columns: %s', async (marked, expected) => {
  expect((await offered(marked, 'column')).join(' ')).toBe(expected);
});

test.each([
  ['select * from ‸', 'customers orders archive default'],
  ['select * from archive.‸', 'old_orders'],
  ['use archive; with w as (select 1) select * from w join ‸', 'w old_orders archive default'],
  ['drop table orders; describe ‸', 'customers archive default'],
  ['use ‸', 'archive default'],
  ['create table ‸', ''],
])('tables: %s', async (marked, expected) => {
  expect((await offered(marked, 'table', 'database')).join(' ')).toBe(expected);
});

test.each([
  ['‸', ['SELECT', 'CREATE', 'SET'], ['WHERE']],
  [
    'select * from orders ‸',
    ['where', 'group by', 'left outer join', 'lateral view'],
    ['select', 'from', 'on'],
  ],
  ['SELECT * FROM orders WHERE id = 1 ‸', ['AND', 'ORDER BY'], ['WHERE', 'JOIN']],
  ['SELECT * FROM orders GROUP ‸', ['BY'], ['LIMIT']],
  ['SELECT * FROM (‸', ['SELECT'], ['WHERE']],
  ['CREATE ‸', ['TABLE', 'EXTERNAL', 'VIEW'], ['SELECT']],
  ['CREATE TABLE t (a ‸', ['STRING', 'DOUBLE', 'ARRAY'], ['SELECT']],
  ['CREATE TABLE t (a INT) STORED AS ‸', ['ORC', 'PARQUET'], ['STRING']],
  ['select 1;\n-- a note ‸', [], ['select', 'SELECT']],
])('keywords: %s', async (marked, fitting, unfitting) => {
  const keywords = await offered(marked, 'keyword');
  expect(keywords).toEqual(expect.arrayContaining(fitting));
  expect(keywords.filter((word) => unfitting.includes(word))).toEqual([]);
});

test('offers aliases only where they can be used', async () => {
  expect(await offered('select sum(total) spent, id as who from orders order by ‸', 'alias')).toEqual([
    'spent',
    'who',
  ]);
  expect(await offered('select total as spent from orders where ‸', 'alias')).toEqual([]);
});

test("offers functions, the user's own among them", async () => {
  expect(await offered('create temporary macro two() 2; select ‸', 'function')).toEqual(
    expect.arrayContaining(['vat', 'two', 'substr']),
  );
});

test('quotes a reserved name, and replaces what has been typed of it', async () => {
  const { start, suggestions } = await assistant.complete(...atCaret('select 1; select da‸ from orders'));
  expect([start, suggestions.find(({ label }) => label === 'date')?.text]).toEqual([17, '`date`']);
});

test('offers settings, their values and variables', async () => {
  expect(await offered('set hive.exec.‸')).toContain('hive.exec.dynamic.partition.mode');
  expect(await offered('set hive.execution.engine=‸')).toEqual(['mr', 'tez', 'spark']);
  expect(await offered("set hivevar:day=Mon; select '${‸")).toEqual(['hivevar:day']);
});

test('offers paths in HDFS and on the local disk', async () => {
  expect(await offered("load data inpath '‸")).toEqual(['in/']);
  expect(await offered("create table t (a int) location '/user/maria_dev/in/‸'")).toEqual(['a.csv']);
  expect(await offered("load data local inpath '/data/‸' into table t")).toEqual(['b.csv']);
});

test('answers at every point of a statement that is being typed', async () => {
  const whole =
    "with w as (select o.items[0].sku, 'a;b' from orders o) insert into t select count(*) from w join (select 1) x on (1 = 1)";
  for (let end = 0; end <= whole.length; end++) {
    const { start } = await assistant.complete({ text: whole.slice(0, end) }, end);
    expect(start).toBeLessThanOrEqual(end);
  }
});

test.each([
  ['select percentile_cont(0.5) ‸', 'keyword', 'within group'],
  ['select percentile_cont(0.5) within group (order by ‸) from orders', 'column', 'total'],
  ['select lag(id) ‸', 'keyword', 'ignore nulls'],
  ['select cast(id as string ‸', 'keyword', 'format'],
  ['create table t (a ‸', 'keyword', 'timestamp with local time zone'],
  ['select * from information_schema.‸', 'table', 'columns'],
  ['select ‸ from information_schema.tables', 'column', 'table_name'],
  ['select ‸', 'function', 'json_read'],
])("Hive 4's language: %s", async (marked, kind, wanted) => {
  const labels = await offered(marked, kind);
  expect(labels).toContain(wanted);
  expect(labels).not.toContain('rank within group');
});
