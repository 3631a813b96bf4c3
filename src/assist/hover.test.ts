import { expect, test } from 'vitest';
import { atCaret, openAssistant } from './testing/assistant.ts';

const { assistant } = await openAssistant();

test.each([
  ['select ‸total from orders', 'orders.total  decimal(8,2)'],
  ['select c.address.ci‸ty from customers c', 'c.address.city  string'],
  ['select ‸c.id from customers c', 'name     string'],
  ['select 1 from cust‸omers', 'int  -- From the till'],
  ['select 1 from ‸orders', 'default.orders: managed table, partitioned by region'],
  ['with w as (select 1.5 as n) select * from ‸w', 'n  decimal(2,1)'],
  ['select ‸substring(name, 1) from customers', 'substr('],
  ['select v‸at(1, 2)', 'A macro for net * rate'],
  ['set mapred.reduce.tasks=3; set mapreduce.jo‸b.reduces', 'mapreduce.job.reduces=3'],
  ["set hivevar:day=Monday; select '${d‸ay}'", 'Monday'],
])('hover: %s', async (marked, expected) => {
  const found = await assistant.hover(...atCaret(marked));
  expect(found?.description.flatMap(Object.values).join('\n')).toContain(expected);
});

test('says nothing of a keyword or an unknown name', async () => {
  expect(await assistant.hover(...atCaret('select id fr‸om orders'))).toBeUndefined();
  expect(await assistant.hover(...atCaret('select no‸pe from orders'))).toBeUndefined();
});
