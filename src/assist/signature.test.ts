import { expect, test } from 'vitest';
import { atCaret, openAssistant } from './testing/assistant.ts';

const { assistant } = await openAssistant();

test.each([
  ['select substr(‸', 'text'],
  ["select substr(concat(name, ','), (1 + ‸)) from customers", 'start'],
  ['select upper(substr(name, 1, ‸ from customers', 'length'],
  ['select vat(1, ‸)', 'rate decimal(4,2)'],
  ['select substr(name, 1)‸', undefined],
])('marks the parameter: %s', async (marked, expected) => {
  const found = await assistant.signature(...atCaret(marked));
  expect(found?.usage.slice(found.parameter?.start, found.parameter?.end)).toBe(expected);
});
