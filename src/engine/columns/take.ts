import type { Value } from '../types/value.ts';
import { isSparse, NULL_END, totalBytes } from './byte-ranges.ts';
import { packRanges } from './utf8.ts';
import {
  boxedVector,
  type Codes,
  dictionaryVector,
  int64Vector,
  type Numbers,
  numericVector,
  utf8Vector,
  type Utf8Vector,
  type Vector,
} from './vector.ts';

/** In a list of row numbers: a row of NULLs, such as the missing side of an outer join. */
export const NO_ROW = -1;

// One loop for each kind of array keeps each of them monomorphic.
function gatherBytes(source: Uint8Array, rows: Int32Array): Uint8Array {
  const out = new Uint8Array(rows.length);
  for (let i = 0; i < out.length; i++) out[i] = source[rows[i]!]!;
  return out;
}

function gatherShorts(source: Uint16Array, rows: Int32Array): Uint16Array {
  const out = new Uint16Array(rows.length);
  for (let i = 0; i < out.length; i++) out[i] = source[rows[i]!]!;
  return out;
}

export function gatherIntegers(source: Int32Array, rows: Int32Array): Int32Array {
  const out = new Int32Array(rows.length);
  for (let i = 0; i < out.length; i++) out[i] = source[rows[i]!]!;
  return out;
}

function gatherDoubles(source: Float64Array, rows: Int32Array): Float64Array {
  const out = new Float64Array(rows.length);
  for (let i = 0; i < out.length; i++) out[i] = source[rows[i]!]!;
  return out;
}

function gatherValues(source: readonly Value[], rows: Int32Array): Value[] {
  const out = new Array<Value>(rows.length);
  for (let i = 0; i < out.length; i++) out[i] = source[rows[i]!]!;
  return out;
}

function gather<T extends Numbers | Codes>(source: T, rows: Int32Array): T {
  if (source instanceof Int32Array) return gatherIntegers(source, rows) as T;
  if (source instanceof Float64Array) return gatherDoubles(source, rows) as T;
  return (source instanceof Uint16Array ? gatherShorts(source, rows) : gatherBytes(source, rows)) as T;
}

function gatherLongs(source: BigInt64Array, rows: Int32Array): Int32Array {
  const out = new BigInt64Array(rows.length);
  for (let i = 0; i < out.length; i++) out[i] = source[rows[i]!]!;
  return new Int32Array(out.buffer);
}

function gatherWordsOrZeros(source: Int32Array, rows: Int32Array): Int32Array {
  const out = new Int32Array(2 * rows.length);
  for (let i = 0; i < rows.length; i++) {
    // `NO_ROW` reads the first row and then clears it, which costs less than a mispredicted branch.
    const keep = ~(rows[i]! >> 31);
    const at = (rows[i]! << 1) & keep;
    out[i << 1] = source[at]! & keep;
    out[(i << 1) | 1] = source[at | 1]! & keep;
  }
  return out;
}

/** A vector of these ranges. It shares the source's bytes, unless it uses so few that a copy is better. */
function textsWithin({ bytes, isAscii }: Utf8Vector, starts: Int32Array, ends: Int32Array): Vector {
  const texts = utf8Vector({ bytes, starts, ends, length: starts.length }, isAscii);
  return isSparse(totalBytes(texts), bytes) ? utf8Vector(packRanges(texts), isAscii) : texts;
}

/** The given rows, in the given order. None is `NO_ROW`. */
export function take(vector: Vector, rows: Int32Array): Vector {
  if (vector.kind === 'boxed') return boxedVector(gatherValues(vector.values, rows));
  if (vector.kind === 'dictionary') return dictionaryVector(gather(vector.codes, rows), vector.dictionary);
  if (vector.kind === 'utf8')
    return textsWithin(vector, gatherIntegers(vector.starts, rows), gatherIntegers(vector.ends, rows));
  const nulls = vector.nulls && gatherBytes(vector.nulls, rows);
  return vector.kind === 'int64'
    ? int64Vector(gatherLongs(vector.values, rows), nulls)
    : numericVector(gather(vector.values, rows), nulls);
}

/** `NO_ROW` reads the first row and is then replaced, which costs less than a mispredicted branch. */
function gatherIntegersOr(source: Int32Array, rows: Int32Array, missing: number): Int32Array {
  const out = new Int32Array(rows.length);
  for (let i = 0; i < out.length; i++) {
    const miss = rows[i]! >> 31;
    out[i] = (source[rows[i]! & ~miss]! & ~miss) | (missing & miss);
  }
  return out;
}

function gatherOr<T extends Numbers | Codes>(source: T, rows: Int32Array, missing: number): T {
  if (source instanceof Int32Array && source.length > 0) return gatherIntegersOr(source, rows, missing) as T;
  const out = new (source.constructor as new (length: number) => T)(rows.length);
  for (let i = 0; i < rows.length; i++) out[i] = rows[i]! < 0 ? missing : source[rows[i]!]!;
  return out;
}

/** 1 for each row that is `NO_ROW`, or is NULL in the source. */
export function nullsAt(source: Uint8Array | null, rows: Int32Array): Uint8Array {
  const nulls = new Uint8Array(rows.length);
  if (!source?.length) for (let i = 0; i < rows.length; i++) nulls[i] = rows[i]! >>> 31;
  else for (let i = 0; i < rows.length; i++) nulls[i] = source[Math.max(0, rows[i]!)]! | (rows[i]! >>> 31);
  return nulls;
}

/** As `take`, but a row may be `NO_ROW`. */
export function takeOrNull(vector: Vector, rows: Int32Array): Vector {
  if (!rows.includes(NO_ROW)) return take(vector, rows);
  if (vector.kind === 'dictionary')
    return dictionaryVector(gatherOr(vector.codes, rows, 0), vector.dictionary);
  if (vector.kind === 'utf8')
    return textsWithin(vector, gatherOr(vector.starts, rows, 0), gatherOr(vector.ends, rows, NULL_END));
  if (vector.kind !== 'boxed') {
    const nulls = nullsAt(vector.nulls, rows);
    return vector.kind === 'int64'
      ? int64Vector(gatherWordsOrZeros(vector.words, rows), nulls)
      : numericVector(gatherOr(vector.values, rows, 0), nulls);
  }
  const values = new Array<Value>(rows.length);
  for (let i = 0; i < rows.length; i++) values[i] = rows[i]! < 0 ? null : vector.values[rows[i]!]!;
  return boxedVector(values);
}

/** The rows of a selection that a later selection picks. */
export function composeRows(first: Int32Array, then: Int32Array, mayMiss: boolean): Int32Array {
  return mayMiss ? gatherOr(first, then, NO_ROW) : gatherIntegers(first, then);
}

/** Rows `start` to `end`, sharing memory where that is possible. */
export function slice(vector: Vector, start: number, end: number): Vector {
  if (vector.kind === 'boxed') return boxedVector(vector.values.slice(start, end));
  if (vector.kind === 'dictionary')
    return dictionaryVector(vector.codes.subarray(start, end), vector.dictionary);
  if (vector.kind === 'utf8') {
    const [starts, ends] = [vector.starts.subarray(start, end), vector.ends.subarray(start, end)];
    return utf8Vector({ bytes: vector.bytes, starts, ends, length: starts.length }, vector.isAscii);
  }
  const nulls = vector.nulls?.subarray(start, end) ?? null;
  return vector.kind === 'int64'
    ? int64Vector(vector.words.subarray(2 * start, 2 * end), nulls)
    : numericVector(vector.values.subarray(start, end), nulls);
}
