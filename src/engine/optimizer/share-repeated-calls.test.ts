import { expect, test } from 'vitest';
import { planOf } from './testing/plans.ts';

test('splits a text once for all its parts', () => {
  const query = "select split(remark, ', *')[0] as a, split(remark, ', *')[1] as b, hive from visits";
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project _shared[0] as a, _shared[1] as b, hive
      project split(remark, ', *'), hive
        scan visits [hive, remark]"
  `);
});

test('does not compute for every row what only some need', () => {
  const query =
    'select if(hive = 1, upper(remark), null) as a, if(hive = 2, upper(remark), null) as b from visits';
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project case when (hive = 1) then upper(remark) else null end as a, case when (hive = 2) then upper(remark) else null end as b
      scan visits [hive, remark]"
  `);
});
