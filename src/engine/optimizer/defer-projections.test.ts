import { expect, test } from 'vitest';
import { planOf } from './testing/plans.ts';

test('computes values only for the rows that LIMIT leaves', () => {
  const query = 'select upper(name) as loud, id from keepers limit 3';
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project upper(name) as loud, id
      limit 3
        project id, name
          scan keepers [id, name]"
  `);
});

test('computes first what the sort needs', () => {
  const query = 'select upper(name) as loud, length(town) as size from keepers order by size limit 3';
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project upper(name) as loud, size
      limit 3
        sort size top 3
          project length(town) as size, name
            scan keepers [name, town]"
  `);
});
