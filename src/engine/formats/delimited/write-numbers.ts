import { allocateRanges, type ByteRanges, NULL_END, viewOf } from '../../columns/byte-ranges.ts';
import type { Int64Vector, NumericVector } from '../../columns/vector.ts';
import { numberAt } from '../../columns/words.ts';
import type { Printer } from '../../types/print.ts';
import { POWERS_OF_TEN } from './read-numbers.ts';

const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;

/** Room for a sign, a point and 19 digits written in fours, or for any double as Java prints it. */
const MAX_LENGTH = 26;
const MAX_INT_LENGTH = 14;
const BILLION = 1e9;

/** The characters of 00 to 99, the first in the low byte. */
const DIGIT_PAIRS = Int32Array.from({ length: 100 }, (_, n) => 0x3030 + Math.floor(n / 10) + ((n % 10) << 8));

/** Writes the last four digits of a number before `end`, and gives the number without them. */
function writeFour(view: DataView, end: number, value: number): number {
  const rest = (value / 10_000) | 0;
  const four = (value - Math.imul(rest, 10_000)) | 0;
  const high = (four / 100) | 0;
  view.setInt32(end - 4, DIGIT_PAIRS[high]! | (DIGIT_PAIRS[four - Math.imul(high, 100)]! << 16), true);
  return rest;
}

/** Writes a 32-bit integer that is not negative backward from `end`, and gives where it starts. */
function writeWhole(view: DataView, end: number, value: number): number {
  let [at, first] = [end, value];
  for (let rest = 0; (rest = writeFour(view, at, first)) > 0; at -= 4) first = rest;
  return at - 1 - Number(first > 9) - Number(first > 99) - Number(first > 999);
}

/** Writes `unscaled` times 10^-`scale` backward from `end`, and gives where it starts. */
function writeDigits(view: DataView, end: number, unscaled: number, scale: number): number {
  const size = Math.abs(unscaled);
  const high = size <= 0x7fffffff ? 0 : Math.floor(size / BILLION);
  return writeParts(view, end, unscaled < 0, high, size - high * BILLION, scale);
}

/** As `writeDigits`, for `high * 10^9 + low`. Nine digits at a time are 32-bit arithmetic. */
function writeParts(
  view: DataView,
  end: number,
  isNegative: boolean,
  high: number,
  low: number,
  scale: number,
): number {
  let at = scale > 0 ? end - 1 : end;
  let first = low | 0;
  for (; high > 0; at -= 9) {
    view.setUint8(at - 9, ZERO + writeFour(view, at - 4, writeFour(view, at, first)));
    const higher = high < BILLION ? 0 : Math.floor(high / BILLION);
    first = (high - higher * BILLION) | 0;
    high = higher;
  }
  at = writeWhole(view, at, first);
  if (scale > 0) {
    // The fraction moves up a place, to make room for the point.
    const point = end - 1 - scale;
    while (at >= point) view.setUint8(--at, ZERO);
    for (let place = end - 1; place > point; place--) view.setUint8(place, view.getUint8(place - 1));
    view.setUint8(point, POINT);
  }
  if (isNegative) view.setUint8(--at, MINUS);
  return at;
}

/** Integers, and decimals with all the digits of their scale. */
export function writeExact({ values, nulls }: NumericVector, scale: number): ByteRanges {
  const room = (values instanceof Int32Array ? MAX_INT_LENGTH : MAX_LENGTH) + scale;
  const ranges = allocateRanges(new Uint8Array(values.length * room), values.length);
  const { bytes, starts, ends } = ranges;
  const view = viewOf(bytes);
  for (let row = 0; row < values.length; row++) {
    const end = (row + 1) * room;
    starts[row] = writeDigits(view, end, values[row]!, scale);
    ends[row] = nulls !== null && nulls[row] === 1 ? NULL_END : end;
  }
  return ranges;
}

/** Each value is cut into its last nine digits and those before, which doubles hold exactly. */
export function writeInt64({ words, nulls }: Int64Vector, scale: number): ByteRanges {
  const [length, room] = [words.length / 2, MAX_LENGTH + scale];
  const ranges = allocateRanges(new Uint8Array(length * room), length);
  const { bytes, starts, ends } = ranges;
  const view = viewOf(bytes);
  for (let row = 0; row < length; row++) {
    const end = (row + 1) * room;
    const near = numberAt(words, row);
    const guess = Math.floor(Math.abs(near) / BILLION);
    const rest = (Math.imul(words[2 * row]!, near < 0 ? -1 : 1) - Math.imul(guess, BILLION)) | 0;
    const carry = Math.floor(rest / BILLION);
    starts[row] = writeParts(view, end, near < 0, guess + carry, rest - carry * BILLION, scale);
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
  const view = viewOf(bytes);
  for (let row = 0; row < values.length; row++) {
    const value = values[row]!;
    const end = (row + 1) * MAX_LENGTH;
    const scale = decimalsOf(value);
    ends[row] = nulls !== null && nulls[row] === 1 ? NULL_END : end;
    if (scale > 0) starts[row] = writeDigits(view, end, Math.round(value * POWERS_OF_TEN[scale]!), scale);
    else if (ends[row] === end) {
      const text = print(value);
      starts[row] = end - text.length;
      for (let i = 0; i < text.length; i++) bytes[end - text.length + i] = text.charCodeAt(i);
    }
  }
  return ranges;
}
