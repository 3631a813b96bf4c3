import { expect, test } from 'vitest';
import { planOf } from './testing/plans.ts';

test('tests partition columns before any file is read', () => {
  const query = 'select hive from visits where year > 2020 and kilos > 1';
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project hive
      filter (kilos > 1.0)
        scan visits [hive, kilos] partitions (year > 2020)"
  `);
});

test('prunes by what an OR implies, and still filters', () => {
  const query = 'select hive from visits where (year = 2020 and hive = 1) or (year = 2021 and hive = 2)';
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project hive
      filter (((year = 2020) and (hive = 1)) or ((year = 2021) and (hive = 2)))
        scan visits [hive, year] partitions ((year = 2020) or (year = 2021))"
  `);
});
