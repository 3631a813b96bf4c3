import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { exactOf } from '../../types/exact.ts';
import { decodeIntegers } from './decode-integers.ts';
import { encodeIntegers } from './encode-integers.ts';

function decode(bytes, count, signed, version) {
  const integers = decodeIntegers(Uint8Array.from(bytes), count, signed, version);
  return Array.from({ length: count }, (_, at) => integers.get(at));
}

describe('runs that only other writers make', () => {
  test('version 1: a falling run, then literals', () => {
    expect(decode([1, 0xfe, 20, 0xfe, 3, 0xac, 0x02], 6, true, 1)).toEqual([10, 8, 6, 4, -2, 150]);
  });

  test('values of three bits', () => {
    expect(decode([0x44, 3, 0b111_000_10, 0b1_010_0000], 4, false, 2)).toEqual([7, 0, 5, 2]);
  });

  test('values of thirty bits', () => {
    expect(decode([0x74, 1, 0xff, 0xff, 0xff, 0xfc, 0, 0, 0, 0x50], 2, false, 2)).toEqual([2 ** 30 - 1, 5]);
  });

  test('steps of varying size, all downwards', () => {
    expect(decode([0xc6, 3, 100, 3, 0x5f], 4, false, 2)).toEqual([100, 98, 93, 78]);
  });

  test('offsets from a negative base, with one patched', () => {
    const header = [0x8e, 2, 0b000_00101, 0b001_00001];
    expect(decode([...header, 0x85, 0, 1, 2, 0b10_000011], 3, true, 2)).toEqual([-5, -4, 3 * 256 + 2 - 5]);
  });
});

test('a stream cannot claim more values than its bytes could hold', () => {
  expect(() => decode([0, 0], 1e7, false, 2)).toThrow('more values');
});

test('any mixture of progressions comes back', () => {
  const run = fc.tuple(fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), fc.bigInt(-3n, 3n), fc.nat(1100));
  const property = fc.property(fc.array(run), (runs) => {
    const values = runs.flatMap(([first, step, length]) =>
      Array.from({ length }, (_, i) => exactOf(BigInt.asIntN(64, first + step * BigInt(i)))),
    );
    expect(decode(encodeIntegers(values, true), values.length, true, 2)).toEqual(values);
  });
  fc.assert(property, { seed: 4, numRuns: 50 });
});
