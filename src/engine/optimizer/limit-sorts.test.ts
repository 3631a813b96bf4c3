import { expect, test } from 'vitest';
import { planOf } from './testing/plans.ts';

test('keeps only the rows up to the end of the LIMIT', () => {
  const query = 'select id from hives order by frames desc limit 2, 3';
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project id
      limit 3
        sort frames DESC top 5
          project id, frames
            scan hives [id, frames]"
  `);
});
