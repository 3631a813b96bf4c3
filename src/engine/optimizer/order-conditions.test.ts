import { expect, test } from 'vitest';
import { planOf } from './testing/plans.ts';

test('tests numbers before it calls functions', () => {
  const query = "select hive from visits where upper(remark) like '%QUEEN%' and hive = 3";
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project hive
      filter ((hive = 3) and (upper(remark) like '%QUEEN%'))
        scan visits [hive, remark]"
  `);
});
