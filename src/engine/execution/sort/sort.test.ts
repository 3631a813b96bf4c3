import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encodeTexts } from '../../columns/byte-ranges.ts';
import { ascending } from '../../plan/build.ts';
import { comparatorFor, compareText } from '../../types/compare.ts';
import { INT } from '../../types/type.ts';
import { anyTable, rowsOf, SEEDED, tableOf } from '../testing/tables.ts';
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
