import { expect, it } from 'vitest';
import { CHARACTER_WIDTH, formatTick, wrapped } from './labels.ts';

it.each([
  [12_500, 'customer_id', '12500'],
  [12_500, 'CustomerID', '12500'],
  [202_306, 'month', '202306'],
  [2024, 'n', '2024'],
  [1_250_000, 'revenue', '1,250,000'],
  [0.1 + 0.2, 'share', '0.3'],
])('writes %d of %s as %s', (value, name, text) => {
  expect(formatTick(value, { name })).toBe(text);
});

it('wraps a label and loses none of it', () => {
  expect(wrapped('WHITE HANGING HEART T-LIGHT HOLDER', 14.5 * CHARACTER_WIDTH)).toEqual([
    'WHITE HANGING',
    'HEART T-LIGHT',
    'HOLDER',
  ]);
  expect(wrapped('abcdefghij', 4.5 * CHARACTER_WIDTH)).toEqual(['abcd', 'efgh', 'ij']);
});
