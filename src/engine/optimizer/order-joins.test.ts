import { expect, test } from 'vitest';
import { planOf } from './testing/plans.ts';

test('joins the filtered small tables first', () => {
  const query =
    "select v.kilos from visits v join hives h on v.hive = h.id join keepers k on h.keeper = k.id where k.name = 'Ada'";
  expect(planOf(query, { keepers: 1e4, hives: 1e5, visits: 1e7 })).toMatchInlineSnapshot(`
    "project kilos
      join inner key (hive = id)
        scan v [hive, kilos]
        project id
          join inner key (keeper = id)
            scan h [id, keeper]
            project id
              filter (name = 'Ada')
                scan k [id, name]"
  `);
});

test('keeps the written order of small tables, but makes no cross product', () => {
  const query = 'select v.kilos from visits v, keepers k, hives h where v.hive = h.id and h.keeper = k.id';
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project kilos
      join inner key (keeper = id)
        project kilos, keeper
          join inner key (hive = id)
            scan v [hive, kilos]
            scan h [id, keeper]
        scan k [id]"
  `);
});
