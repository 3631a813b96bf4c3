import { expect, test } from 'vitest';
import { planOf } from './testing/plans.ts';

test('works out constants that meet after a filter has moved', () => {
  const query = 'select id from (select id, 2 as two from hives) h where id > two * 3';
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project id
      filter (id > 6)
        scan hives [id]"
  `);
});

test('drops the terms and branches that a constant decides', () => {
  const query =
    'select case when 1 = 2 then id when frames > 1 then keeper when true then 0 else frames end from hives where id > 1 or 1 = 0';
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project case when (frames > 1) then keeper else 0 end
      filter (id > 1)
        scan hives [id, keeper, frames]"
  `);
});

test('leaves a random number alone', () => {
  const query = 'select rand() + 1';
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project (rand() + 1.0)
      values 1 rows"
  `);
});
