import fc from 'fast-check';
import { expect, test } from 'vitest';
import { momentOfMillis } from '../moment.ts';
import { timeFormatterFor } from './format-time.ts';

/** Where each part of a pattern lies in `2024-03-09T17:05:42.123Z`. */
const PLACES = new Map<string, [number, number]>([
  ['yyyy', [0, 4]],
  ['MM', [5, 7]],
  ['dd', [8, 10]],
  ['HH', [11, 13]],
  ['mm', [14, 16]],
  ['ss', [17, 19]],
  ['SSS', [20, 23]],
]);

test('writes each time as JavaScript does, whatever times it has written before', () => {
  const parts = fc.array(fc.constantFrom(...PLACES.keys()), { minLength: 1 });
  // Days that lie a multiple of 1,024 apart compete for the slots of a cache.
  const times = fc
    .tuple(fc.integer({ min: -20, max: 20 }), fc.nat(2 * 86_400_000))
    .map(([step, millis]) => step * 1024 * 86_400_000 + millis);
  fc.assert(
    fc.property(parts, fc.array(times, { minLength: 20 }), (letters, allMillis) => {
      const format = timeFormatterFor(`/${letters.join('-')}`)!;
      for (const millis of allMillis) {
        const iso = new Date(millis).toISOString();
        const expected = letters.map((part) => iso.slice(...PLACES.get(part)!));
        expect(format(momentOfMillis(millis))).toBe(`/${expected.join('-')}`);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
