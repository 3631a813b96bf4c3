import { expect, test } from 'vitest';
import { applied, openAssistant } from './testing/assistant.ts';

const { assistant, connection } = await openAssistant();

async function underlined(text, prelude?) {
  const problems = await assistant.check({ text, prelude });
  return problems!.map(({ severity, start, end }) => `${severity}: ${text.slice(start, end)}`);
}

test.each([
  'create table t (a int); insert into t values (1); select a from t',
  'create table t as select id, upper(name) as loud from customers; create view v as select loud from t; select loud from v',
  'create database d; use d; create table t (a int); use default; select a from d.t',
  'alter table customers add columns (age int); alter table customers rename to people; select age from people',
  'create temporary macro twice(n int) n * 2; select twice(id), vat(1, 2) from orders',
  'create function f(n int) returns int language javascript as $$ return n; $$; select f(id) from orders',
  'set hivevar:c=name; set n=3; select ${c} from customers limit ${hiveconf:n}',
  'set hive.exec.dynamic.partition.mode=nonstrict; insert into orders partition (region) select * from orders',
  "load data inpath '/not/yet' into table orders partition (region='n'); alter table orders partition (region='s') rename to partition (region='e')",
  'source setup.hql; select a from made_there',
  'select ${not_given} from orders',
  "select xpath_int(name, 'a') from customers",
])('raises no false alarm: %s', async (script) => {
  expect(await underlined(script)).toEqual([]);
});

test.each([
  ['select nmae from customers; select * form orders', ['error: nmae', 'error: form']],
  ['drop table orders; select 1 from orders', ['error: orders']],
  ['select a from later; create table later (a int)', ['error: later']],
  ['create table t (a int); create table t (b int)', ['error: t']],
  ["load data inpath '/x' into table nowhere", ['error: nowhere']],
  ['set hivevar:t=archive.old_orders; select 1 from ${t} where nope = 1', ['error: nope']],
  ['set hivevar:t=no_such_table; select 1 from ${t}', ['error: ${t}']],
  ['select 1 from customers where name = null', ['warning: name = null']],
  ['create table t (a strng); select a from t', ['error: strng']],
  ['create table customers (id int); alter table customers add columns (name string)', ['hint: customers']],
])('underlines: %s', async (script, expected) => {
  expect(await underlined(script)).toEqual(expected);
});

test('takes the values of variables from the prelude', async () => {
  expect(await underlined('select ${c} from orders', ['SET hivevar:c=nope'])).toEqual(['error: ${c}']);
});

test.each([
  ['select 1; select nmae from customers', 'select 1; select name from customers'],
  [
    'select 1;\ninsert into orders partition (region) select * from orders',
    'select 1;\nSET hive.exec.dynamic.partition.mode=nonstrict;\ninsert into orders partition (region) select * from orders',
  ],
])('fixes: %s', async (text, fixed) => {
  const [problem] = (await assistant.check({ text }))!;
  expect(applied(text, [problem!.fix!])).toBe(fixed);
});

test('changes nothing and runs no query', async () => {
  const before = await connection.catalog.snapshot();
  expect(
    await underlined(
      'drop database archive cascade; create table t as select assert_true(id = 1) is null as a from (select explode(array(2)) id) x',
    ),
  ).toEqual([]);
  expect(await connection.catalog.snapshot()).toEqual(before);
});

test('gives up a check that a later one has overtaken', async () => {
  const [first, second] = [assistant.check({ text: 'select a' }), assistant.check({ text: 'select 1' })];
  expect([await first, await second]).toEqual([undefined, []]);
});
