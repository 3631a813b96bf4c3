import { expect, test } from 'vitest';
import { planOf } from './testing/plans.ts';

test('tests a table before it is joined', () => {
  const query =
    'select v.kilos from visits v join hives h on v.hive = h.id where h.keeper in (select id from keepers)';
  expect(planOf(query, { keepers: 1e4, hives: 1e5, visits: 1e7 })).toMatchInlineSnapshot(`
    "project kilos
      join inner key (hive = id)
        scan v [hive, kilos]
        project id
          join semi key (keeper = id)
            scan h [id, keeper]
            project id
              scan keepers [id]"
  `);
});

test('joins first when that leaves few rows to look for', () => {
  const query =
    "select h.id from hives h join keepers k on h.keeper = k.id where k.name = 'Ada' and exists (select 1 from visits where hive = h.id)";
  expect(planOf(query, { keepers: 1e4, hives: 1e5, visits: 1e7 })).toMatchInlineSnapshot(`
    "project id
      join semi key (id = hive) holding left
        project id
          join inner key (keeper = id)
            scan h [id, keeper]
            project id
              filter (name = 'Ada')
                scan k [id, name]
        scan visits [hive]"
  `);
});
