import { expect, test } from 'vitest';
import { planOf } from './testing/plans.ts';

test('drops unused columns, aggregates and windows', () => {
  const query =
    'select keeper from (select keeper, max(frames) m, rank() over (order by min(id)) r from hives group by keeper) g';
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project keeper
      aggregate by [keeper]
        scan hives [keeper]"
  `);
});

test('prunes each branch of a union', () => {
  const query =
    'select id from (select id, frames from hives union all select id, length(name) from keepers) u';
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project id
      union
        project id
          scan hives [id]
        project id
          scan keepers [id]"
  `);
});

test('holds no column in a join that only a filter read', () => {
  const query = "select h.id from hives h join keepers k on h.keeper = k.id where k.town = 'Ely'";
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project id
      join inner key (keeper = id)
        scan h [id, keeper]
        project id
          filter (town = 'Ely')
            scan k [id, town]"
  `);
});
