import type { HiveType } from '../types/type.ts';
import type { Value } from '../types/value.ts';
import { asUtf8 } from './as-utf8.ts';
import { Batch } from './batch.ts';
import { type ByteRanges, NULL_END, totalBytes } from './byte-ranges.ts';
import { extentOf, packRanges } from './utf8.ts';
import {
  allocateCodes,
  boxedVector,
  type Dictionary,
  type DictionaryVector,
  dictionaryVector,
  int64Vector,
  type Int64Vector,
  lengthOf,
  type Numbers,
  type NumbersConstructor,
  type NumericVector,
  numericVector,
  utf8Vector,
  type Utf8Vector,
  valuesOf,
  type Vector,
  vectorOf,
} from './vector.ts';
import { wordsOfNumbers } from './words.ts';

function concatenateNulls(
  parts: readonly (NumericVector | Int64Vector)[],
  length: number,
): Uint8Array | null {
  if (!parts.some(({ nulls }) => nulls)) return null;
  const all = new Uint8Array(length);
  let at = 0;
  for (const { nulls, values } of parts) {
    if (nulls) all.set(nulls, at);
    at += values.length;
  }
  return all;
}

function laidEndToEnd<T extends Numbers>(whole: T, parts: readonly Numbers[]): T {
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

function concatenateNumbers(parts: readonly NumericVector[], length: number): Vector {
  const arrays = parts.map(({ values }) => values);
  const widest = arrays.find((values) => values instanceof Float64Array) ?? arrays[0]!;
  const values = laidEndToEnd(new (widest.constructor as NumbersConstructor)(length), arrays);
  return numericVector(values, concatenateNulls(parts, length));
}

function concatenateWords(parts: readonly (NumericVector | Int64Vector)[], length: number): Vector {
  const words = parts.map((part) => (part.kind === 'int64' ? part.words : wordsOfNumbers(part.values)));
  return int64Vector(laidEndToEnd(new Int32Array(2 * length), words), concatenateNulls(parts, length));
}

/** Offsets are 32-bit integers. */
const MAX_TEXT_BYTES = 2 ** 31 - 1;

function concatenateBytes(parts: readonly Utf8Vector[], length: number): Vector {
  const isAscii = parts.every((part) => part.isAscii);
  const [starts, ends] = [new Int32Array(length), new Int32Array(length)];
  const shared = parts[0]!.bytes;
  if (parts.every(({ bytes }) => bytes === shared)) {
    laidEndToEnd(
      starts,
      parts.map((part) => part.starts),
    );
    laidEndToEnd(
      ends,
      parts.map((part) => part.ends),
    );
    return utf8Vector({ bytes: shared, starts, ends, length }, isAscii);
  }
  const pieces = parts.map((part) => {
    const [from, to] = extentOf(part);
    if (to - from <= 2 * totalBytes(part)) return { ranges: part, from, to };
    const ranges = packRanges(part);
    return { ranges, from: 0, to: ranges.bytes.length };
  });
  const size = pieces.reduce((sum, { from, to }) => sum + to - from, 0);
  if (size > MAX_TEXT_BYTES) return concatenateValues(parts, length);
  const bytes = new Uint8Array(size);
  let [row, at] = [0, 0];
  for (const { ranges, from, to } of pieces) {
    bytes.set(ranges.bytes.subarray(from, to), at);
    shiftRanges(ranges, at - from, starts.subarray(row), ends.subarray(row));
    row += ranges.length;
    at += to - from;
  }
  return utf8Vector({ bytes, starts, ends, length }, isAscii);
}

function shiftRanges(ranges: ByteRanges, shift: number, starts: Int32Array, ends: Int32Array): void {
  for (let row = 0; row < ranges.length; row++) {
    const isNull = ranges.ends[row]! < ranges.starts[row]!;
    starts[row] = isNull ? 0 : ranges.starts[row]! + shift;
    ends[row] = isNull ? NULL_END : ranges.ends[row]! + shift;
  }
}

/** Concatenates dictionary vectors. Entries may repeat, so the dictionaries are simply laid end to end. */
function concatenateCodes(parts: readonly DictionaryVector[], length: number): Vector {
  const offsets = new Map<Dictionary, number>();
  let size = 0;
  for (const { dictionary } of parts) {
    if (offsets.has(dictionary)) continue;
    offsets.set(dictionary, size);
    size += dictionary.length;
  }
  if (offsets.size > 1 && size > length) return concatenateValues(parts, length);
  const codes = allocateCodes(size, length);
  let at = 0;
  for (const part of parts) {
    const offset = offsets.get(part.dictionary)!;
    if (offset === 0) codes.set(part.codes, at);
    else for (let i = 0; i < part.codes.length; i++) codes[at + i] = part.codes[i]! + offset;
    at += part.codes.length;
  }
  return dictionaryVector(codes, offsets.size === 1 ? parts[0]!.dictionary : [...offsets.keys()].flat());
}

function concatenateValues(parts: readonly Vector[], length: number): Vector {
  const values = new Array<Value>(length);
  let at = 0;
  for (const part of parts.map(valuesOf))
    for (let row = 0; row < part.length; row++) values[at++] = part[row]!;
  return boxedVector(values);
}

/** The rows of several vectors of one type, one after another. */
export function concatenate(type: HiveType, parts: readonly Vector[]): Vector {
  if (parts.length <= 1) return parts[0] ?? vectorOf(type, []);
  const length = parts.reduce((sum, part) => sum + lengthOf(part), 0);
  if (parts.every((part) => part.kind === 'numeric')) return concatenateNumbers(parts, length);
  if (parts.every((part) => part.kind === 'dictionary')) return concatenateCodes(parts, length);
  if (parts.every((part) => part.kind === 'numeric' || part.kind === 'int64'))
    return concatenateWords(parts, length);
  if (parts.some((part) => part.kind === 'utf8')) return concatenateBytes(parts.map(asUtf8), length);
  return concatenateValues(parts, length);
}

export function concatenateBatches(types: readonly HiveType[], batches: readonly Batch[]): Batch {
  if (batches.length === 1) return batches[0]!;
  const length = batches.reduce((sum, batch) => sum + batch.length, 0);
  const column = (index: number): Vector[] => batches.map((batch) => batch.column(index));
  return new Batch(
    length,
    types.map((type, index) => concatenate(type, column(index))),
  );
}
