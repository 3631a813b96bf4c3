import type { ByteRanges } from '../../columns/byte-ranges.ts';
import { numberAt, WORD_RANGE, wordsOfNumbers } from '../../columns/words.ts';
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
 * Reads the unread numbers that fit 64 bits, and gives all values as words if one is past 2^53. A double tells a
 * number to within a few thousand and 32-bit arithmetic tells its low word, which together give the high word.
 */
function readWords(
  { bytes, starts, ends }: ByteRanges,
  values: Int32Array | Float64Array,
  states: Uint8Array,
  scale: number,
  limit: number,
): Int32Array | undefined {
  const words = wordsOfNumbers(values);
  const surelyFits = Math.min(limit, 2 ** 63) * (1 - 1e-14);
  let isWide = false;
  for (let row = 0; row < states.length; row++) {
    if (states[row] !== UNREAD) continue;
    const end = ends[row]!;
    const sign = bytes[starts[row]!] === MINUS ? -1 : 1;
    let at = starts[row]! + Number(sign < 0);
    let size = 0;
    let low = 0;
    let point = -1;
    for (; at < end; at++) {
      const digit = bytes[at]! - ZERO;
      if (digit >>> 0 <= 9) {
        size = size * 10 + digit;
        low = (Math.imul(low, 10) + digit) | 0;
      } else if (digit === POINT - ZERO && point < 0) point = at;
      else break;
    }
    const missing = scale - (point < 0 ? 0 : end - 1 - point);
    for (let zeros = 0; zeros < missing; zeros++) {
      size *= 10;
      low = Math.imul(low, 10);
    }
    if (at < end || missing < 0 || size === 0 || size >= surelyFits) continue;
    words[2 * row] = low = Math.imul(low, sign);
    words[2 * row + 1] = Math.round((sign * size - (low >>> 0)) / WORD_RANGE);
    values[row] = numberAt(words, row);
    states[row] = 0;
    isWide ||= Math.abs(values[row]!) > Number.MAX_SAFE_INTEGER;
  }
  return isWide ? words : undefined;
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
  const safeLimit = Math.min(limit, 2 ** 53);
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
      if (dropped > 0 && Math.abs(value) < safeLimit) cut.push(row);
    }
    if (Math.abs(value) < safeLimit) values[row] = value;
    else states[row] = UNREAD;
  }
  const mayBeWide = limit > safeLimit && states.includes(UNREAD);
  return {
    values,
    states,
    cut,
    words: mayBeWide ? readWords(fields, values, states, scale, limit) : undefined,
  };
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
