import type { ByteRanges } from '../../columns/byte-ranges.ts';
import { ABSENT, type Draft, UNREAD } from './draft.ts';

const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;

/** A double holds any number of this many digits exactly. */
const MAX_DIGITS = 15;

export const POWERS_OF_TEN = Float64Array.from({ length: 39 }, (_, exponent) => Number(`1e${exponent}`));

/** Each number as its digits without the point, and how many of them follow it. */
interface Numerals {
  readonly digits: Float64Array;
  readonly scales: Uint8Array;
  readonly states: Uint8Array;
}

let sharedDigits = new Float64Array(0);

/** Reads the usual spelling of a number: an optional minus, digits and at most one point. */
function readNumerals({ bytes, starts, ends, length }: ByteRanges): Numerals {
  if (sharedDigits.length < length) sharedDigits = new Float64Array(2 * length);
  const digits = sharedDigits;
  const scales = new Uint8Array(length);
  const states = new Uint8Array(length);
  for (let row = 0; row < length; row++) {
    const end = ends[row]!;
    let at = starts[row]!;
    if (end <= at) {
      states[row] = ABSENT;
      continue;
    }
    const isNegative = bytes[at] === MINUS;
    if (isNegative) at++;
    const size = end - at;
    let value = 0;
    let point = -1;
    for (; at < end; at++) {
      const digit = bytes[at]! - ZERO;
      if (digit >>> 0 <= 9) value = value * 10 + digit;
      else if (digit === POINT - ZERO && point < 0) point = at;
      else break;
    }
    const count = point < 0 ? size : size - 1;
    if (at < end || count === 0 || count > MAX_DIGITS || (isNegative && value === 0)) states[row] = UNREAD;
    else if (point >= 0) scales[row] = end - 1 - point;
    digits[row] = isNegative ? 0 - value : value;
  }
  return { digits, scales, states };
}

/**
 * Integers and decimals, times 10^`scale`, while they stay under `limit`. Hive drops the surplus digits of an
 * integer, and rounds those of a decimal.
 */
export function readExact(
  fields: ByteRanges,
  values: Int32Array | Float64Array,
  scale: number,
  limit: number,
  rounds: boolean,
): Draft {
  const { digits, scales, states } = readNumerals(fields);
  const cut: number[] = [];
  for (let row = 0; row < states.length; row++) {
    if (states[row] !== 0) continue;
    const surplus = scales[row]! - scale;
    let value = digits[row]!;
    if (surplus <= 0) value *= POWERS_OF_TEN[-surplus | 0]!;
    else {
      const unit = POWERS_OF_TEN[surplus]!;
      const whole = Math.trunc(value / unit) + 0;
      const dropped = Math.abs(value - whole * unit);
      value = rounds && 2 * dropped >= unit ? whole + Math.sign(value) : whole;
      if (dropped > 0 && Math.abs(value) < limit) cut.push(row);
    }
    if (Math.abs(value) < limit) values[row] = value;
    else states[row] = UNREAD;
  }
  return { values, states, cut };
}

/** Dividing one exact double by another gives the nearest double, just as parsing does. */
export function readFloating(fields: ByteRanges, isSingle: boolean): Draft {
  const { digits, scales, states } = readNumerals(fields);
  const values = new Float64Array(states.length);
  for (let row = 0; row < states.length; row++) {
    if (states[row] !== 0) continue;
    const value = digits[row]! / POWERS_OF_TEN[scales[row]!]!;
    values[row] = isSingle ? Math.fround(value) : value;
  }
  return { values, states };
}
