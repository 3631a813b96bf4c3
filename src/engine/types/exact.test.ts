import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  addExact,
  decimalToDouble,
  divideHalfEven,
  divideHalfUp,
  divideTruncating,
  exactOf,
  multiplyExact,
  negateExact,
  remainderExact,
  subtractExact,
} from './exact.ts';

const EDGE = 2n ** 53n;
const wide = fc.oneof(
  fc.bigInt(-20n, 20n),
  fc.bigInt(-(2n ** 27n), 2n ** 27n),
  fc.bigInt(EDGE - 9n, EDGE + 9n),
  fc.bigInt(-EDGE - 9n, -EDGE + 9n),
  fc.bigInt(-(10n ** 38n), 10n ** 38n),
);
const positive = wide.map((value) => (value < 0n ? -value : value) + 1n);
const options = { seed: 1, numRuns: 3000 };

/** The nearest quotient, found by comparing distances; `breakTie` chooses between two that are equally near. */
function nearest(a, b, breakTie) {
  const [inner, outer] = [a / b, a / b + (a < 0n ? -1n : 1n)];
  const distance = (quotient) => (quotient * b - a) ** 2n;
  if (distance(inner) === distance(outer)) return breakTie(inner, outer);
  return distance(inner) < distance(outer) ? inner : outer;
}

test.each([
  ['a sum', addExact, (a, b) => a + b, wide],
  ['a difference', subtractExact, (a, b) => a - b, wide],
  ['a product', multiplyExact, (a, b) => a * b, wide],
  ['a negation', negateExact, (a) => -a, wide],
  ['a remainder', remainderExact, (a, b) => a % b, positive],
  ['a cut quotient', divideTruncating, (a, b) => a / b, positive],
  ['a quotient rounded half up', divideHalfUp, (a, b) => nearest(a, b, (_, outer) => outer), positive],
  [
    'a quotient by a negative number',
    divideHalfUp,
    (a, b) => -nearest(a, -b, (_, outer) => outer),
    positive.map((value) => -value),
  ],
  [
    'a quotient rounded to even',
    divideHalfEven,
    (a, b) => nearest(a, b, (inner, outer) => (inner % 2n ? outer : inner)),
    positive,
  ],
])('%s is the same in the narrow and the wide form, and never -0', (_, operate, model, second) => {
  fc.assert(
    fc.property(wide, second, (a, b) => Object.is(operate(exactOf(a), exactOf(b)), exactOf(model(a, b)))),
    options,
  );
});

test('a decimal becomes the double that its text would', () => {
  fc.assert(
    fc.property(wide, fc.nat(38), (unscaled, scale) => {
      expect(decimalToDouble(exactOf(unscaled), scale)).toBe(Number(`${unscaled}e-${scale}`));
    }),
    options,
  );
});
