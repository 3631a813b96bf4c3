import fc from 'fast-check';
import { expect, test } from 'vitest';
import { leastAfter, select } from './selection.ts';

test('selection finds what sorting would put at a place, and after it', () => {
  const numbers = fc.array(fc.oneof(fc.integer({ min: -2, max: 2 }), fc.integer()), {
    minLength: 2,
    size: 'medium',
  });
  const property = fc.property(numbers, fc.nat(), (given, pick) => {
    const values = Float64Array.from(given);
    const sorted = values.toSorted();
    const place = pick % (values.length - 1);
    expect([select(values, place), leastAfter(values, place)]).toEqual([sorted[place], sorted[place + 1]]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
