import { expect, test } from 'vitest';
import { planOf } from './testing/plans.ts';

test('frees a join key that every branch repeats', () => {
  const query =
    "select h.id from hives h, keepers k where (h.keeper = k.id and h.frames = 8) or (h.keeper = k.id and k.town = 'Ely')";
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project id
      join inner key (keeper = id) if ((frames = 8) or (town = 'Ely'))
        scan h [id, keeper, frames]
        scan k [id, town]"
  `);
});

test('drops an OR that its shared terms settle', () => {
  const query = 'select id from hives where id = 1 or (id = 1 and frames = 2)';
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project id
      filter (id = 1)
        scan hives [id]"
  `);
});
