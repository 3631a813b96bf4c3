import { expect, test } from 'vitest';
import { planOf } from './testing/plans.ts';

test('makes one list of the equalities on a value', () => {
  const query = 'select id from hives where id = 1 or frames = 2 or id = 3 or keeper > 4';
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project id
      filter ((id in (1, 3)) or (frames = 2) or (keeper > 4))
        scan hives [id, keeper, frames]"
  `);
});
