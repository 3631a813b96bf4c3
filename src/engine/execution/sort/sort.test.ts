import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encodeTexts } from '../../columns/byte-ranges.ts';
import { ascending } from '../../plan/build.ts';
import { comparatorFor, compareText } from '../../types/compare.ts';
import { INT } from '../../types/type.ts';
import { anyTable, rowsOf, SEEDED, tableOf } from '../testing/tables.ts';
import { radixSort } from './radix-sort.ts';
import { sortTexts } from './text-order.ts';

const direction = fc.record({ descending: fc.boolean(), nullsFirst: fc.boolean() });

test('sorts and top-N agree with a stable comparison sort', async () => {
  const directions = fc.array(direction, { minLength: 1, maxLength: 3 });
  const limits = fc.option(fc.nat(8), { nil: undefined, freq: 2 });
  await fc.assert(
    fc.asyncProperty(anyTable(4), directions, limits, async ({ types, rows, seed }, ways, limit) => {
      const { scan, columns } = tableOf(types, rows, seed);
      const keys = ways.map((way, index) => ({ ...way, expression: columns[index] }));
      const expected = rows.toSorted((a, b) => {
        for (const [index, { descending, nullsFirst }] of ways.entries()) {
          const order = comparatorFor(types[index])(a[index], b[index]);
          const reversed = a[index] === null || b[index] === null ? !nullsFirst : descending;
          if (order !== 0) return reversed ? -order : order;
        }
        return 0;
      });
      expect(await rowsOf({ kind: 'sort', input: scan, keys, limit })).toEqual(expected.slice(0, limit));
    }),
    SEEDED,
  );
});

test('each reducer gets the rows of its hashes, in order', async () => {
  const { scan, columns } = tableOf([INT], [[7], [3], [4], [0], [1], [6]]);
  const started = [];
  const plan = { kind: 'shuffle', input: scan, distributeBy: columns, sortBy: columns.map(ascending) };
  const rows = await rowsOf(plan, { reducers: 3, startReducer: (index) => started.push(index) });
  expect(rows.flat()).toEqual([0, 3, 6, 1, 4, 7]);
  expect(started).toEqual([0, 1, 2]);
});

test('texts with long shared prefixes sort by code point, ASCII or not', async () => {
  const unit = fc.oneof(
    { weight: 9, arbitrary: fc.constantFrom('aaaaaa', 'a', 'b', '\x7f') },
    fc.constantFrom('\x80', '😀'),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.string({ unit, maxLength: 4 }), { maxLength: 60, size: 'max' }),
      async (texts) => {
        const order = Int32Array.from(texts.keys());
        const ties = await sortTexts(encodeTexts(texts), order, async () => {});
        const expected = texts.toSorted(compareText);
        expect(Array.from(order, (row) => texts[row])).toEqual(expected);
        expect([...ties]).toEqual(expected.map((text, at) => Number(text === expected[at - 1])));
      },
    ),
    SEEDED,
  );
});

const scattered = (row, seed) => Math.imul(Math.imul(row + seed, 0x9e3779b1) >>> 7, 0x85ebca6b);

const WORDS = [
  scattered,
  (row, seed) => scattered(row, seed) & 0x8000_0401,
  (row, seed) => scattered(row, seed) >>> 17,
  (row, seed) => scattered(row % 3000, seed),
  (row, seed) => (row % 50 === 0 ? scattered(row, seed) : 77),
  (row, seed) => (row % 9 === 0 ? -1 : scattered(row, seed) >>> 12),
  (row) => row >> 4,
  (row) => -row,
  () => 5,
];

test('long sorts by words of any spread are stable, also while another sort takes turns with them', async () => {
  const sorts = fc.record({
    length: fc.oneof(fc.nat(300), fc.integer({ min: 30_000, max: 150_000 })),
    shapes: fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 3 }),
    seed: fc.nat(1000),
  });
  async function check({ length, shapes, seed }) {
    const columns = shapes.map((shape, at) => Int32Array.from({ length }, (_, row) => shape(row, seed + at)));
    const words = columns.map((values) => ({ values, bits: 32 }));
    const order = await radixSort(words, length, async () => {});
    const compare = (a, b) =>
      columns.reduce((sign, keys) => sign || (keys[a] >>> 0) - (keys[b] >>> 0), 0) || a - b;
    const expected = Int32Array.from(columns[0].keys()).sort(compare);
    expect([order.length, order.findIndex((row, at) => row !== expected[at])]).toEqual([length, -1]);
  }
  await fc.assert(
    fc.asyncProperty(sorts, sorts, async (a, b) => {
      await Promise.all([check(a), check(b)]);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('many texts sort while a larger sort moves the memory that they share', async () => {
  const texts = Array.from(
    { length: 90_000 },
    (_, row) => `/path/${scattered(row % 70_000, 1) % 100_000}/page`,
  );
  const order = Int32Array.from(texts.keys());
  let size = 1 << 16;
  await sortTexts(encodeTexts(texts), order, async () => {
    if (size < 1 << 21) await radixSort([], (size *= 2), async () => {});
  });
  expect(Array.from(order, (row) => texts[row]).join()).toBe(texts.toSorted().join());
});
