import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decimalType, INT } from '../../types/type.ts';
import { anyCall, bindCall, foldRows } from '../testing/calls.ts';
import { anyValue, rowsOf, SEEDED, tableOf } from '../testing/tables.ts';

const TYPES = [INT, INT, decimalType(24, 3)];
const small = (max) => fc.option(fc.nat(max), { freq: 8 });
const anyRows = fc.array(fc.tuple(small(1), small(9), anyValue(TYPES[2])), { maxLength: 30, size: 'max' });
const anyFrame = fc
  .tuple(
    fc.constantFrom('rows', 'range'),
    fc.constantFrom(-Infinity, -3, -1, 0, 1, 2),
    fc.constantFrom(-2, -1, 0, 1, 4, Infinity),
  )
  .map(([unit, start, end]) => ({ unit, start: Math.min(start, end), end: Math.max(start, end) }));

test('sliding aggregates agree with folding each frame anew', async () => {
  await fc.assert(
    fc.asyncProperty(
      anyRows,
      anyCall,
      anyFrame,
      fc.boolean(),
      fc.boolean(),
      async (input, shape, frame, descending, nullsFirst) => {
        const { scan, columns } = tableOf(TYPES, input);
        const call = { ...bindCall(shape, columns[2]), frame };
        const orderBy = [{ expression: columns[1], descending, nullsFirst }];
        const rows = await rowsOf({
          kind: 'window',
          input: scan,
          partitionBy: [columns[0]],
          orderBy,
          calls: [call],
        });

        const place = ([, key], at) =>
          frame.unit === 'rows' ? at : key === null ? (nullsFirst ? -1000 : 1000) : descending ? -key : key;
        const isNullRange = (row) => frame.unit === 'range' && row[1] === null;
        const reach = (row, offset) => (isNullRange(row) && Number.isFinite(offset) ? 0 : offset);
        const expected = rows.map((row, at) => {
          const [low, high] = [frame.start, frame.end].map((offset) => place(row, at) + reach(row, offset));
          const inFrame = rows.filter(
            (other, to) => other[0] === row[0] && place(other, to) >= low && place(other, to) <= high,
          );
          return foldRows(
            call,
            inFrame.map((other) => other[2]),
          );
        });
        expect(rows).toHaveLength(input.length);
        expect(rows.map((row) => row[3])).toEqual(expected);
      },
    ),
    { ...SEEDED, numRuns: 600 },
  );
});
