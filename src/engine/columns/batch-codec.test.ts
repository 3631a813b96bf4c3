import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyTable, encode, SEEDED } from '../execution/testing/tables.ts';
import { decodeBatch, encodeBatch } from './batch-codec.ts';
import { Batch } from './batch.ts';
import { boxedVector, dictionaryVector, valuesOf } from './vector.ts';

const copyOf = (batch) => decodeBatch(encodeBatch(batch));
const cellsOf = (batch) => batch.columns().map(valuesOf);

test('every form comes back with its values, from any part of a batch', () => {
  fc.assert(
    fc.property(anyTable(4), fc.nat(9), ({ types, rows, seed }, start) => {
      const column = (type, at) =>
        encode(
          type,
          rows.map((row) => row[at]),
          seed + at,
        );
      const batch = new Batch(rows.length, types.map(column)).slice(Math.min(start, rows.length), 99);
      expect(cellsOf(copyOf(batch))).toEqual(cellsOf(batch));
      expect(copyOf(batch).length).toBe(batch.length);
    }),
    SEEDED,
  );
});

test('complex values come back, and one that many rows share is written once', () => {
  const shared = Array.from({ length: 1000 }, (_, at) => at);
  const values = [
    null,
    null,
    [true, false, -0, Number.NaN, 2n ** 70n, '\ufeffé\0', '', Uint8Array.of(1, 2), []],
    new Map([['a', new Map([[1, null]])]]),
    ...Array(100).fill(shared),
  ];
  const batch = new Batch(values.length, [boxedVector(values)]);
  expect(cellsOf(copyOf(batch))).toEqual([values]);
  expect(encodeBatch(batch).length).toBeLessThan(10_000);
});

test('only the entries of a dictionary that the rows use are written', () => {
  const dictionary = [null, ...Array.from({ length: 5000 }, (_, at) => `entry ${at}`)];
  const codes = Uint16Array.from({ length: 100 }, (_, row) => (row % 3) * 2000);
  const batch = new Batch(100, [dictionaryVector(codes, dictionary)]);
  expect(cellsOf(copyOf(batch))).toEqual(cellsOf(batch));
  expect(copyOf(batch).column(0)).toMatchObject({ dictionary: [null, 'entry 1999', 'entry 3999'] });
});

test('a buffer is read at any offset', () => {
  const bytes = encodeBatch(new Batch(1, [boxedVector([1.5])]));
  expect(cellsOf(decodeBatch(Uint8Array.of(0, ...bytes).subarray(1)))).toEqual([[1.5]]);
});
