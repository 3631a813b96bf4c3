import { expect, test } from 'vitest';
import { planOf } from './testing/plans.ts';

test('merges nested select lists', () => {
  const query = 'select a + 1 as b from (select frames * 2 as a from hives) h';
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project ((frames * 2) + 1) as b
      scan hives [frames]"
  `);
});

test('does not compute a value twice', () => {
  const query = 'select a, length(a) as b from (select upper(name) as a from keepers) k';
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project a, length(a) as b
      project upper(name) as a
        scan keepers [name]"
  `);
});
