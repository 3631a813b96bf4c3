import { expect, it } from 'vitest';
import { indentNested } from './indent.ts';

it('indents a nested value without touching its text or digits', () => {
  expect(indentNested('{1:["a,\\"]", 9223372036854775807],2:[]}')).toBe(
    '{\n  1: [\n    "a,\\"]",\n    9223372036854775807\n  ],\n  2: []\n}',
  );
});
