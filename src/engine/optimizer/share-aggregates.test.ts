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
