import { expect, test } from 'vitest';
import { planOf } from './testing/plans.ts';

const sharedIn = (first, second = first) =>
  planOf(`select * from (${first}) a where total > (select avg(total) from (${second}) b)`).match(/shared/g)
    ?.length ?? 0;

const totals = (aggregate = 'sum(frames)', condition = 'frames > 1') =>
  `select id, ${aggregate} total from hives where ${condition} group by id`;

test('an aggregate that is written twice is shared', () => {
  expect(sharedIn(totals())).toBe(2);
});

test.each([
  ['function', totals('count(frames)')],
  ['argument', totals('sum(id)')],
  ['DISTINCT', totals('sum(distinct frames)')],
  ['constant', totals(undefined, 'frames > 2')],
  ['filtered column', totals(undefined, 'id > 1')],
])('one with another %s is not', (_, other) => {
  expect(sharedIn(totals(), other)).toBe(0);
});

test('random rows are drawn for each use', () => {
  expect(sharedIn(totals(undefined, 'rand() > 0.5'))).toBe(0);
});

test('a shared subplan makes only the columns and rows that some use wants', () => {
  const plan =
    planOf(`with t as (select keeper, id, sum(frames) total, max(frames) most from hives group by keeper, id)
    select a.total from t a join t b on a.id = b.id where a.keeper = 1 and b.keeper = 2`);
  expect(plan).toMatch(/keeper\) IN \(1, 2\)|keeper IN \(1, 2\)/i);
  expect(plan).not.toContain('max');
});

test('a plain filter of a table is read again for each use', () => {
  expect(
    planOf('with t as (select id from hives where frames > 1) select * from t a join t b on a.id = b.id'),
  ).not.toContain('shared');
});
