import { signs } from './signs.ts';
import type { Exact } from './value.ts';

const MAX_SAFE = Number.MAX_SAFE_INTEGER;
// Comparing a `bigint` with a `number` is several times slower than with another `bigint`.
const MAX_SAFE_WIDE = BigInt(MAX_SAFE);
const MIN_SAFE_WIDE = -MAX_SAFE_WIDE;

/** An integer as an `Exact`: a `number` if it is safe, and else the `bigint`. */
export function exactOf(wide: bigint): Exact {
  return wide >= MIN_SAFE_WIDE && wide <= MAX_SAFE_WIDE ? Number(wide) : wide;
}

export function addExact(a: Exact, b: Exact): Exact {
  if (typeof a === 'number' && typeof b === 'number' && Math.abs(a + b) <= MAX_SAFE) return a + b;
  return exactOf(BigInt(a) + BigInt(b));
}

export function subtractExact(a: Exact, b: Exact): Exact {
  if (typeof a === 'number' && typeof b === 'number' && Math.abs(a - b) <= MAX_SAFE) return a - b;
  return exactOf(BigInt(a) - BigInt(b));
}

export function multiplyExact(a: Exact, b: Exact): Exact {
  // Adding 0 turns the -0 of `0 * -1` into 0.
  if (typeof a === 'number' && typeof b === 'number' && Math.abs(a * b) <= MAX_SAFE) return a * b + 0;
  return exactOf(BigInt(a) * BigInt(b));
}

// Dividing safe integers never rounds up to the next whole number, and is much faster than `%` on doubles.

/** The remainder, with the sign of `a`. `b` is not zero. */
export function remainderExact(a: Exact, b: Exact): Exact {
  return typeof a === 'number' && typeof b === 'number'
    ? a - Math.trunc(a / b) * b + 0
    : exactOf(BigInt(a) % BigInt(b));
}

/** The quotient, rounded half away from zero. `b` is not zero. */
export function divideHalfUp(a: Exact, b: Exact): Exact {
  if (typeof a === 'number' && typeof b === 'number') {
    const quotient = Math.trunc(a / b);
    const remainder = a - quotient * b;
    return 2 * Math.abs(remainder) >= Math.abs(b) ? quotient + (a < 0 === b < 0 ? 1 : -1) : quotient + 0;
  }
  return exactOf(divideWide(BigInt(a), BigInt(b)));
}

/** `divideHalfUp`, for a caller that has `bigint`s already. */
export function divideWide(dividend: bigint, divisor: bigint): bigint {
  const half = divisor / 2n;
  return (dividend < 0n === divisor < 0n ? dividend + half : dividend - half) / divisor;
}

const powersOfTen: Exact[] = [];

export function powerOfTen(exponent: number): Exact {
  return (powersOfTen[exponent] ??= exactOf(10n ** BigInt(exponent)));
}

/** Moves an unscaled decimal to another scale, by default rounding half up as Hive does. */
export function rescale(unscaled: Exact, from: number, to: number, round: Rounding = divideHalfUp): Exact {
  if (to === from) return unscaled;
  return to > from ? multiplyExact(unscaled, powerOfTen(to - from)) : round(unscaled, powerOfTen(from - to));
}

/** A decimal with more digits than its type allows is NULL in Hive. */
export function withinPrecision(unscaled: Exact, precision: number): Exact | null {
  if (typeof unscaled === 'number' && precision > 15) return unscaled;
  const bound = powerOfTen(precision);
  return unscaled < bound && unscaled > -bound ? unscaled : null;
}

/** BIGINT arithmetic wraps around, as Java's does. */
export function wrapToBigint(value: Exact): Exact {
  if (typeof value === 'number') return value;
  const wrapped = BigInt.asIntN(64, value);
  if (wrapped !== value) signs.overflow++;
  return exactOf(wrapped);
}

/** The quotient, rounded toward zero. `b` is not zero. */
export function divideTruncating(a: Exact, b: Exact): Exact {
  if (typeof a === 'number' && typeof b === 'number') return Math.trunc(a / b) + 0;
  return exactOf(BigInt(a) / BigInt(b));
}

/** The remainder of a safe integer, from 0 up to a positive divisor. */
export function floorMod(value: number, divisor: number): number {
  const remainder = value - Math.trunc(value / divisor) * divisor;
  return remainder < 0 ? remainder + divisor : remainder;
}

export function negateExact(value: Exact): Exact {
  return typeof value === 'number' ? 0 - value : -value;
}

/** The DOUBLE nearest to a decimal. */
export function decimalToDouble(unscaled: Exact, scale: number): number {
  // Both sides of the division are exact, so it rounds only once.
  if (typeof unscaled === 'number' && scale <= 22) return unscaled / Number(powerOfTen(scale));
  return Number(`${unscaled}e-${scale}`);
}

/** A decimal without its trailing zeros, as Hive holds it inside. */
export function normalizeDecimal(unscaled: Exact, scale: number): [unscaled: Exact, scale: number] {
  for (; scale > 0 && remainderExact(unscaled, 10) === 0; scale--) unscaled = divideTruncating(unscaled, 10);
  return [unscaled, scale];
}

/** The quotient, with a half rounded to the even neighbour. `b` is positive. */
export function divideHalfEven(a: Exact, b: Exact): Exact {
  const quotient = divideTruncating(a, b);
  const twiceRemainder = multiplyExact(remainderExact(a, b), a < 0 ? -2 : 2);
  return twiceRemainder === b && remainderExact(quotient, 2) === 0 ? quotient : divideHalfUp(a, b);
}

/** One of the divisions above, chosen for the way it rounds. */
export type Rounding = (a: Exact, b: Exact) => Exact;
