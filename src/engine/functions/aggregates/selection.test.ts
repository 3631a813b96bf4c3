import fc from 'fast-check';
import { expect, test } from 'vitest';
import { quantileOf } from './histogram.ts';
import { SelectedValues, selectPair } from './selection.ts';

const SHAPES = [
  (at) => at,
  (at) => -at % 7,
  (at) => Number(at % 50 === 0),
  (at) => Math.imul(at, 0x9e3779b1),
  (at) => Math.floor((Math.imul(at, 0x9e3779b1) / 2 ** 31) ** 6 * 300),
  () => 4,
  (at) => (at % 9 === 0 ? Number.NaN : at % 1000),
  (at) => (at % 400 === 0 ? at / 1e6 : at % 2),
];

test('selection finds what sorting would put at a place, and after it', () => {
  const fractions = fc.oneof(
    fc.constantFrom(0, 1, 0.98),
    fc.double({ min: 0, max: 1, noNaN: true }),
    fc.nat(100).map((n) => n / 100),
  );
  const property = fc.property(
    fc.constantFrom(...SHAPES),
    fc.integer({ min: 1, max: 40_000 }),
    fractions,
    (shape, length, fraction) => {
      const values = Float64Array.from({ length }, (_, at) => shape(at) + 0);
      const sorted = values.toSorted();
      const place = Math.floor((length - 1) * fraction);
      // The ends of a run of equal values are where a bound's count can be wrong.
      for (const at of [place, sorted.indexOf(sorted[place]), sorted.lastIndexOf(sorted[place])])
        expect(selectPair(values, at)).toEqual([sorted[at], sorted[at + 1] ?? sorted[at]]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('the histogram around a quantile gives what a bin for each value gives', () => {
  const fractions = fc.oneof(
    fc.double({ min: 0, max: 1, noNaN: true }),
    fc.nat(100).map((n) => n / 100),
  );
  const lengths = fc.oneof(fc.integer({ min: 1, max: 9000 }), fc.constantFrom(10, 100, 5000));
  const property = fc.property(fc.constantFrom(...SHAPES), lengths, fractions, (shape, length, fraction) => {
    const values = Float64Array.from({ length }, (_, at) => shape(at) + 0);
    const counts = new Map();
    for (const value of values.toSorted()) counts.set(value, (counts.get(value) ?? 0) + 1);
    const whole = { centres: [...counts.keys()], heights: [...counts.values()] };
    const around = new SelectedValues(values, 1).histogramAt(fraction);
    expect(quantileOf(around, fraction)).toBe(quantileOf(whole, fraction));
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});
