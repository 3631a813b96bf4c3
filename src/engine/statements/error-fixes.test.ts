import { beforeAll, expect, test } from 'vitest';
import { openWorkspace } from '../../node/index.ts';
import { splitScript } from '../syntax/script.ts';

let session;
const errorOf = (text) =>
  session.execute(text).then(
    () => expect.unreachable(),
    (error) => error,
  );

beforeAll(async () => {
  session = await (await openWorkspace()).openSession();
  const setup = `create table sales1 (n int); create table \`order\` (n int);
    create database course1; create table course1.marks (n int)`;
  for (const { text } of splitScript(setup)) await session.execute(text);
});

test.each([
  'truncate table sales2',
  'insert overwrite table sales2 select 1',
  "load data inpath '/a' overwrite into table sales2",
  'delete from sales2',
  'update sales2 set n = 1',
  'alter table sales2 drop partition (p=1)',
  'drop database course2 cascade',
  'truncate table marks',
])('no fix aims %j at other rows, though the error names them', async (text) => {
  const { explanation, fix } = await errorOf(text);
  expect([explanation, fix]).toEqual([expect.stringMatching(/sales1|course1/), undefined]);
});

test.each([
  ['insert into sales2 select 1', 'insert into sales1 select 1'],
  ['alter table orderr add columns (m int)', 'alter table `order` add columns (m int)'],
])('the fix of %j gives a statement that runs', async (text, expected) => {
  const { span, text: put } = (await errorOf(text)).fix;
  expect(text.slice(0, span.start) + put + text.slice(span.end)).toBe(expected);
  await session.execute(expected);
});

test('a transactional copy is offered only until it has been made', async () => {
  const { fix } = await errorOf('delete from sales1');
  await session.execute(splitScript(fix.script)[0].text);
  expect(await errorOf('delete from sales1')).toMatchObject({
    explanation: expect.stringContaining('If sales1_acid is such a copy'),
    fix: undefined,
  });
});

test('a fix that would itself fail is not offered', async () => {
  await session.execute('create table orders1 (n int)');
  expect((await errorOf('delete from orders1')).fix).toBeDefined();
  // The copy cannot be made where a file stands in the place of its folder.
  await session.execute('dfs -touchz /user/hive/warehouse/orders1_acid');
  expect((await errorOf('delete from orders1')).fix).toBeUndefined();
});
