import { expect, test } from 'vitest';
import { planOf } from './testing/plans.ts';

test('reads nothing for a condition that is never true', () => {
  const query = 'select id from hives where 1 = 0';
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project id
      values 0 rows"
  `);
});

test('drops a condition that is always true', () => {
  const query = 'select id from hives where 1 = 1';
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project id
      scan hives [id]"
  `);
});
