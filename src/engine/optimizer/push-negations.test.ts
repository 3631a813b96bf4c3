import { expect, test } from 'vitest';
import { planOf } from './testing/plans.ts';

test('splits a negated OR into terms that move apart', () => {
  const query =
    'select h.id from hives h join keepers k on h.keeper = k.id where not (h.frames > 8 or k.town is null)';
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project id
      join inner key (keeper = id)
        project id, keeper
          filter (not (frames > 8))
            scan h [id, keeper, frames]
        project id
          filter (town is not null)
            scan k [id, town]"
  `);
});
