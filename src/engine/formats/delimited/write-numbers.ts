import { allocateRanges, type ByteRanges, NULL_END } from '../../columns/byte-ranges.ts';
import type { Int64Vector, NumericVector } from '../../columns/vector.ts';
import { numberAt } from '../../columns/words.ts';
import type { Printer } from '../../types/print.ts';
import { POWERS_OF_TEN } from './read-numbers.ts';

const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;

/** Room for a sign, a point and the 16 digits of a safe integer, or for any double as Java prints it. */
const MAX_LENGTH = 26;
const MAX_INT_LENGTH = 12;
const BILLION = 1e9;

/** Writes `unscaled` times 10^-`scale` backward from `end`, and gives where it starts. */
function writeDigits(bytes: Uint8Array, end: number, unscaled: number, scale: number): number {
  const size = Math.abs(unscaled);
  const high = size <= 0x7fffffff ? 0 : Math.floor(size / BILLION);
  return writeParts(bytes, end, unscaled < 0, high, size - high * BILLION, scale);
}

/** As `writeDigits`, for `high * 10^9 + low`. Nine digits at a time are 32-bit arithmetic. */
function writeParts(
  bytes: Uint8Array,
  end: number,
  isNegative: boolean,
  high: number,
  low: number,
  scale: number,
): number {
  let at = end;
  let rest = low | 0;
  for (let places = scale, left = 9; rest > 0 || high > 0 || places >= 0; places--) {
    const quotient = (rest / 10) | 0;
    bytes[--at] = ZERO + (rest - Math.imul(quotient, 10));
    rest = quotient;
    if (places === 1) bytes[--at] = POINT;
    if (--left > 0 || high === 0) continue;
    const higher = Math.floor(high / BILLION);
    rest = (high - higher * BILLION) | 0;
    high = higher;
    left = 9;
  }
  if (isNegative) bytes[--at] = MINUS;
  return at;
}

/** Integers, and decimals with all the digits of their scale. */
export function writeExact({ values, nulls }: NumericVector, scale: number): ByteRanges {
  const room = (values instanceof Int32Array ? MAX_INT_LENGTH : MAX_LENGTH) + scale;
  const ranges = allocateRanges(new Uint8Array(values.length * room), values.length);
  const { bytes, starts, ends } = ranges;
  for (let row = 0; row < values.length; row++) {
    const end = (row + 1) * room;
    starts[row] = writeDigits(bytes, end, values[row]!, scale);
    ends[row] = nulls !== null && nulls[row] === 1 ? NULL_END : end;
  }
  return ranges;
}

/** Each value is cut into its last nine digits and those before, which doubles hold exactly. */
export function writeInt64({ words, nulls }: Int64Vector, scale: number): ByteRanges {
  const [length, room] = [words.length / 2, MAX_LENGTH + scale];
  const ranges = allocateRanges(new Uint8Array(length * room), length);
  const { bytes, starts, ends } = ranges;
  for (let row = 0; row < length; row++) {
    const end = (row + 1) * room;
    const near = numberAt(words, row);
    const guess = Math.floor(Math.abs(near) / BILLION);
    const rest = (Math.imul(words[2 * row]!, near < 0 ? -1 : 1) - Math.imul(guess, BILLION)) | 0;
    const carry = Math.floor(rest / BILLION);
    starts[row] = writeParts(bytes, end, near < 0, guess + carry, rest - carry * BILLION, scale);
    ends[row] = nulls !== null && nulls[row] === 1 ? NULL_END : end;
  }
  return ranges;
}

/** The fewest decimals, from one to eight, that give exactly this value; 0 if it needs more, or an exponent. */
function decimalsOf(value: number): number {
  const size = Math.abs(value);
  for (let scale = 1, unit = 10; scale <= 8 && size >= 1e-3 && size < 1e7; scale++, unit *= 10) {
    if (Math.round(size * unit) / unit === size) return scale;
  }
  return 0;
}

export function writeDoubles({ values, nulls }: NumericVector, print: Printer): ByteRanges {
  const ranges = allocateRanges(new Uint8Array(values.length * MAX_LENGTH), values.length);
  const { bytes, starts, ends } = ranges;
  for (let row = 0; row < values.length; row++) {
    const value = values[row]!;
    const end = (row + 1) * MAX_LENGTH;
    const scale = decimalsOf(value);
    ends[row] = nulls !== null && nulls[row] === 1 ? NULL_END : end;
    if (scale > 0) starts[row] = writeDigits(bytes, end, Math.round(value * POWERS_OF_TEN[scale]!), scale);
    else if (ends[row] === end) {
      const text = print(value);
      starts[row] = end - text.length;
      for (let i = 0; i < text.length; i++) bytes[end - text.length + i] = text.charCodeAt(i);
    }
  }
  return ranges;
}
