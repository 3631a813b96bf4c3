import type { Value } from '../types/value.ts';
import {
  boxedVector,
  type Codes,
  dictionaryVector,
  type Numbers,
  numericVector,
  type Vector,
} from './vector.ts';

/** In a list of row numbers: a row of NULLs, such as the missing side of an outer join. */
export const NO_ROW = -1;

// One loop for each kind of array keeps each of them monomorphic.
function gatherBytes(source: Uint8Array, rows: Int32Array, missing: number): Uint8Array {
  const out = new Uint8Array(rows.length);
  for (let i = 0; i < rows.length; i++) out[i] = rows[i]! < 0 ? missing : source[rows[i]!]!;
  return out;
}

function gatherShorts(source: Uint16Array, rows: Int32Array): Uint16Array {
  const out = new Uint16Array(rows.length);
  for (let i = 0; i < rows.length; i++) out[i] = rows[i]! < 0 ? 0 : source[rows[i]!]!;
  return out;
}

export function gatherIntegers(source: Int32Array, rows: Int32Array, missing: number): Int32Array {
  const out = new Int32Array(rows.length);
  for (let i = 0; i < rows.length; i++) out[i] = rows[i]! < 0 ? missing : source[rows[i]!]!;
  return out;
}

function gatherDoubles(source: Float64Array, rows: Int32Array): Float64Array {
  const out = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) out[i] = rows[i]! < 0 ? 0 : source[rows[i]!]!;
  return out;
}

function gather<T extends Numbers | Codes>(source: T, rows: Int32Array): T {
  if (source instanceof Int32Array) return gatherIntegers(source, rows, 0) as T;
  if (source instanceof Float64Array) return gatherDoubles(source, rows) as T;
  return (source instanceof Uint16Array ? gatherShorts(source, rows) : gatherBytes(source, rows, 0)) as T;
}

function missingRows(rows: Int32Array): Uint8Array | null {
  if (!rows.includes(NO_ROW)) return null;
  const nulls = new Uint8Array(rows.length);
  for (let i = 0; i < rows.length; i++) nulls[i] = rows[i]! >>> 31;
  return nulls;
}

/** The given rows, in the given order. */
export function take(vector: Vector, rows: Int32Array): Vector {
  if (vector.kind === 'dictionary') return dictionaryVector(gather(vector.codes, rows), vector.dictionary);
  if (vector.kind === 'numeric') {
    const nulls = vector.nulls ? gatherBytes(vector.nulls, rows, 1) : missingRows(rows);
    return numericVector(gather(vector.values, rows), nulls);
  }
  const values = new Array<Value>(rows.length);
  for (let i = 0; i < rows.length; i++) values[i] = rows[i]! < 0 ? null : vector.values[rows[i]!]!;
  return boxedVector(values);
}

/** Rows `start` to `end`, sharing memory where that is possible. */
export function slice(vector: Vector, start: number, end: number): Vector {
  if (vector.kind === 'boxed') return boxedVector(vector.values.slice(start, end));
  if (vector.kind === 'dictionary')
    return dictionaryVector(vector.codes.subarray(start, end), vector.dictionary);
  return numericVector(vector.values.subarray(start, end), vector.nulls?.subarray(start, end) ?? null);
}
