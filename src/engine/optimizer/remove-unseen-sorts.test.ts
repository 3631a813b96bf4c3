import { expect, test } from 'vitest';
import { planOf } from './testing/plans.ts';

test('keeps the key order of a final GROUP BY', () => {
  const query = 'select keeper, count(*) from hives group by keeper';
  expect(planOf(query)).toMatchInlineSnapshot(`
    "sort keeper implied
      project keeper, count
        aggregate by [keeper] count()
          scan hives [keeper]"
  `);
});

test('drops the order of rows that are only counted', () => {
  const query = 'select count(*) from (select distinct keeper from hives) d';
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project count
      aggregate by [] count()
        aggregate by [keeper]
          project keeper
            scan hives [keeper]"
  `);
});

test('keeps the order of rows that are collected', () => {
  const query = 'select collect_list(id) from (select id from hives order by frames) h';
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project collect_list
      aggregate by [] collect_list(id)
        project id
          sort frames
            project id, frames
              scan hives [id, frames]"
  `);
});
