import { expect, test } from 'vitest';
import { planOf } from './testing/plans.ts';

test('moves a test of a key below the groups, but not a test of an aggregate', () => {
  const query =
    'select * from (select keeper, count(*) n from hives group by keeper) g where keeper > 1 and n > 2';
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project keeper, n
      sort keeper implied
        project keeper, count as n
          filter (count > 2)
            aggregate by [keeper] count()
              filter (keeper > 1)
                scan hives [keeper]"
  `);
});

test('moves only a test of the partitioning below a window', () => {
  const query =
    'select id from (select id, keeper, rank() over (partition by keeper order by frames) r from hives) w where keeper = 1 and id > 5 and r = 1';
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project id
      filter ((id > 5) and (rank_window_0 = 1))
        window by [keeper] rank()
          filter (keeper = 1)
            scan hives [id, keeper, frames]"
  `);
});

test('moves a test into each branch of a union', () => {
  const query = 'select * from (select id from hives union all select id + 1 from keepers) u where id = 3';
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project id
      union
        project id
          filter (id = 3)
            scan hives [id]
        project (id + 1)
          filter ((id + 1) = 3)
            scan keepers [id]"
  `);
});

test('stops at a limit', () => {
  const query = 'select * from (select id from hives limit 5) l where id > 1';
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project id
      filter (id > 1)
        limit 5
          project id
            scan hives [id]"
  `);
});

test('does not draw a random number twice', () => {
  const query = 'select * from (select rand() r from hives) x where r < 0.5';
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project r
      filter (r < 0.5)
        project rand() as r
          scan hives []"
  `);
});
