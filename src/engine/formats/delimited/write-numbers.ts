import { concatBytes } from '@noble/hashes/utils.js';
import { type ByteRanges, encodeTexts } from '../../columns/byte-ranges.ts';
import type { Int64Vector, NumericVector } from '../../columns/vector.ts';
import type { Printer } from '../../types/print.ts';
import { NOT_PRINTED, printDigits } from './print-digits.ts';
import { POWERS_OF_TEN } from './read-numbers.ts';

const MOST_DECIMALS = 8;

function scalesOf(length: number, scale: number, nulls: Uint8Array | null): Uint8Array {
  const scales = new Uint8Array(length).fill(scale);
  if (nulls) for (let row = 0; row < length; row++) scales[row] = scale | (NOT_PRINTED & -nulls[row]!);
  return scales;
}

/** Integers, and decimals with all the digits of their scale. */
export function writeExact({ values, nulls }: NumericVector, scale: number): ByteRanges {
  const scales = scalesOf(values.length, scale, nulls);
  if (values instanceof Float64Array) return printDigits('whole double', values, scales, scale);
  return printDigits('int32', values instanceof Int32Array ? values : new Int32Array(values), scales, scale);
}

export function writeInt64({ values, words, nulls }: Int64Vector, scale: number): ByteRanges {
  return printDigits('int64', words, scalesOf(values.length, scale, nulls), scale);
}

/** The fewest decimals, from one to eight, that give exactly this value; 0 if it needs more, or an exponent. */
function decimalsOf(value: number): number {
  const size = Math.abs(value);
  if (!(size >= 1e-3 && size < 1e7 && Math.round(size * 1e8) / 1e8 === size)) return 0;
  for (let scale = 1, unit = 10; scale < MOST_DECIMALS; scale++, unit *= 10) {
    if (Math.round(size * unit) / unit === size) return scale;
  }
  return MOST_DECIMALS;
}

/** Most doubles in tables are short decimals. The others are left to `print`. */
export function writeDoubles({ values, nulls }: NumericVector, print: Printer): ByteRanges {
  const [unscaled, scales] = [new Float64Array(values.length), new Uint8Array(values.length)];
  const others: number[] = [];
  for (let row = 0; row < values.length; row++) {
    const scale = decimalsOf(values[row]!);
    scales[row] = scale || NOT_PRINTED;
    if (scale > 0) unscaled[row] = Math.round(values[row]! * POWERS_OF_TEN[scale]!);
    else if (nulls === null || nulls[row] === 0) others.push(row);
  }
  const short = printDigits('whole double', unscaled, scales, MOST_DECIMALS);
  if (others.length === 0) return short;
  const long = encodeTexts(others.map((row) => print(values[row]!)));
  others.forEach((row, at) => {
    short.starts[row] = short.bytes.length + long.starts[at]!;
    short.ends[row] = short.bytes.length + long.ends[at]!;
  });
  return { ...short, bytes: concatBytes(short.bytes, long.bytes) };
}
