import { expect, test } from 'vitest';
import { planOf } from './testing/plans.ts';

test('takes a piece of a text without splitting all of it', () => {
  expect(
    planOf("select split(remark, ',')[1] as a, size(split(remark, ' +')) as b from visits"),
  ).toMatchInlineSnapshot(`
    "project split_piece(remark, ',', 1) as a, split_size(remark, ' +') as b
      scan visits [remark]"
  `);
});
