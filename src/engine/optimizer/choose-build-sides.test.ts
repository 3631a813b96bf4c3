import { expect, test } from 'vitest';
import { planOf } from './testing/plans.ts';

test('holds the smaller side', () => {
  const query = 'select h.id, v.kilos from hives h left join visits v on v.hive = h.id';
  expect(planOf(query, { keepers: 1e4, hives: 1e5, visits: 1e7 })).toMatchInlineSnapshot(`
    "project id, kilos
      join left key (id = hive) holding left
        scan h [id]
        scan v [hive, kilos]"
  `);
});

test('holds a small right side, so that rows keep the order of the left', () => {
  const query = 'select h.id, v.kilos from hives h left join visits v on v.hive = h.id';
  expect(planOf(query, { hives: 10, visits: 1000 })).toMatchInlineSnapshot(`
    "project id, kilos
      join left key (id = hive)
        scan h [id]
        scan v [hive, kilos]"
  `);
});
