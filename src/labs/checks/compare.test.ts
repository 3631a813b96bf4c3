import { expect, test } from 'vitest';
import { compare } from './compare.ts';

type Rows = (string | null)[][];

const columns = [
  { name: 'name', isNumeric: false },
  { name: 'n', isNumeric: true },
];
const differ = (expected: Rows, rows: Rows, orderedBy: number[] = []) =>
  compare({ probe: { kind: 'rows' }, orderedBy, expected: { columns, rows: expected } }, { columns, rows });

const [A, B, C] = [
  ['a', '2'],
  ['b', '2'],
  ['c', '1'],
];

test('order counts only where it is asked for, and never among ties', () => {
  expect(differ([A, B, C], [C, B, A])).toBeUndefined();
  expect(differ([A, B, C], [B, A, C], [1])).toBeUndefined();
  expect(differ([A, B, C], [A, C, B], [1])?.problem).toContain('row 2 is out of order');
});

test('missing and extra rows are counted with their repeats', () => {
  expect(differ([A, A, B], [A, B, B, C])?.rows).toMatchObject({
    missing: { count: 1, first: [A] },
    extra: { count: 2, first: [B, C] },
  });
});

test.each([
  ['7', '7.00', true],
  ['0', '-0.0', true],
  ['0.3', '0.30000000000000004', true],
  ['12000000', '1.2E7', true],
  ['9007199254740993', '9007199254740992', false],
  ['1.5', '1.51', false],
  ['0', '', false],
  ['0', null, false],
])('the numbers %s and %s', (expected, seen, isSame) => {
  expect(differ([['a', expected]], [['a', seen]]) === undefined).toBe(isSame);
});

test('text is compared exactly', () => {
  expect(differ([['07', '1']], [['7', '1']])).toBeDefined();
  expect(differ([['NULL', '1']], [[null, '1']])).toBeDefined();
});
