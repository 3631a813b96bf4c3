import { exactOf } from '../types/exact.ts';
import { type HiveType, isText, TYPE_TRAITS } from '../types/type.ts';
import type { Exact, Value } from '../types/value.ts';
import { type ByteRanges, decodeText, decodeTexts } from './byte-ranges.ts';
import { setWords } from './words.ts';

/** The values of one column, for the rows of one batch. Immutable once handed on, so it may be shared and cached. */
export type Vector = NumericVector | Int64Vector | DictionaryVector | Utf8Vector | BoxedVector;

/** The array of a numeric vector. `Uint8Array` is used for booleans, and only for them. */
export type Numbers = Uint8Array | Int32Array | Float64Array;

export type Codes = Uint8Array | Uint16Array | Int32Array;

/** Any type held as a `number` or `boolean`. Whole numbers may lie in an `Int32Array` whenever they fit. */
export interface NumericVector {
  readonly kind: 'numeric';
  readonly values: Numbers;
  /** 1 where the row is NULL; `values` holds 0 there. Absent if no row is. */
  readonly nulls: Uint8Array | null;
}

/** BIGINT or DECIMAL values of which some are past 2^53, where a double is no longer exact. */
export interface Int64Vector {
  readonly kind: 'int64';
  readonly values: BigInt64Array;
  /** The same memory: each value's low 32 bits, then its high ones. */
  readonly words: Int32Array;
  readonly nulls: Uint8Array | null;
}

/** Text that hardly repeats, as valid UTF-8. The ranges may lie in any order, and may share bytes. */
export interface Utf8Vector extends ByteRanges {
  readonly kind: 'utf8';
  /** True if all the text is known to be ASCII, so that a byte is a character. False may mean unknown. */
  readonly isAscii: boolean;
}

/** Text that repeats. Work done for an entry is remembered for as long as the same `dictionary` keeps coming. */
export interface DictionaryVector {
  readonly kind: 'dictionary';
  readonly codes: Codes;
  readonly dictionary: Dictionary;
}

/**
 * Entry 0 is always NULL, so code that looks up by entry needs no separate test for it. Entries may repeat, may be
 * NULL too, and may be unused. A dictionary may grow at its end while earlier vectors still point to it.
 */
export type Dictionary = readonly (string | null)[];

/** The dictionary of a text that is NULL in every row. Its codes suit any other dictionary too. */
export const ONLY_NULL: Dictionary = [null];

/** Dictionaries known to have no two equal entries. A dictionary must be removed before it gains a duplicate. */
export const distinctDictionaries = new WeakSet<Dictionary>();

/** The general form, open to every type: complex values, and whatever a function has just computed. */
export interface BoxedVector {
  readonly kind: 'boxed';
  readonly values: readonly Value[];
}

export function numericVector(values: Numbers, nulls: Uint8Array | null = null): NumericVector {
  return { kind: 'numeric', values, nulls };
}

export function int64Vector(words: Int32Array, nulls: Uint8Array | null = null): Int64Vector {
  const values = new BigInt64Array(words.buffer, words.byteOffset, words.length / 2);
  return { kind: 'int64', values, words, nulls };
}

export function utf8Vector({ bytes, starts, ends, length }: ByteRanges, isAscii: boolean): Utf8Vector {
  return { kind: 'utf8', bytes, starts, ends, length, isAscii };
}

export function dictionaryVector(codes: Codes, dictionary: Dictionary): DictionaryVector {
  return { kind: 'dictionary', codes, dictionary };
}

export function boxedVector(values: readonly Value[]): BoxedVector {
  return { kind: 'boxed', values };
}

export function lengthOf(vector: Vector): number {
  if (vector.kind === 'utf8') return vector.length;
  return vector.kind === 'dictionary' ? vector.codes.length : vector.values.length;
}

/** One cell. Hot loops read the arrays instead. */
export function valueAt(vector: Vector, row: number): Value {
  if (vector.kind === 'boxed') return vector.values[row]!;
  if (vector.kind === 'dictionary') return vector.dictionary[vector.codes[row]!]!;
  if (vector.kind === 'utf8') {
    const { bytes, starts, ends } = vector;
    return ends[row]! < starts[row]! ? null : decodeText(bytes, starts[row], ends[row]);
  }
  if (vector.nulls !== null && vector.nulls[row] === 1) return null;
  if (vector.kind === 'int64') return exactOf(vector.values[row]!);
  return vector.values instanceof Uint8Array ? vector.values[row] === 1 : vector.values[row]!;
}

export function valuesOf(vector: Vector): readonly Value[] {
  if (vector.kind === 'boxed') return vector.values;
  if (vector.kind === 'utf8') return decodeTexts(vector);
  const values = new Array<Value>(lengthOf(vector));
  for (let row = 0; row < values.length; row++) values[row] = valueAt(vector, row);
  return values;
}

export type NumbersConstructor = Uint8ArrayConstructor | Int32ArrayConstructor | Float64ArrayConstructor;

/** The array that holds any `number` or `boolean` of a type; undefined if its values are neither. */
export function storageFor(type: HiveType): NumbersConstructor | undefined {
  return type.kind === 'decimal' && type.precision <= 9 ? Int32Array : TYPE_TRAITS[type.kind].storage;
}

/** The narrowest array for codes into a dictionary of `size` entries. */
export function allocateCodes(size: number, length: number): Codes {
  return size <= 0x100
    ? new Uint8Array(length)
    : size <= 0x10000
      ? new Uint16Array(length)
      : new Int32Array(length);
}

/** Whether a type can be an `Int64Vector`. Times cannot: their `bigint` and `number` count different units. */
export function mayBeInt64({ kind }: HiveType): boolean {
  return TYPE_TRAITS[kind].wide === 'exact';
}

function wideVectorOf(type: HiveType, values: readonly Value[]): Vector {
  if (!mayBeInt64(type)) return boxedVector(values);
  const { values: wide, words } = int64Vector(new Int32Array(2 * values.length));
  let nulls: Uint8Array | null = null;
  for (let row = 0; row < values.length; row++) {
    const value = values[row] as Exact | null;
    if (value === null) (nulls ??= new Uint8Array(values.length))[row] = 1;
    else if (typeof value === 'number') setWords(words, row, value);
    else if (BigInt.asIntN(64, value) === value) wide[row] = value;
    else return boxedVector(values);
  }
  return int64Vector(words, nulls);
}

/** Packs values into typed arrays where their type and size allow. */
export function vectorOf(type: HiveType, values: readonly Value[]): Vector {
  const Storage = storageFor(type);
  if (!Storage) return boxedVector(values);
  const numbers = new Storage(values.length);
  let nulls: Uint8Array | null = null;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (value === null) (nulls ??= new Uint8Array(values.length))[row] = 1;
    else if (typeof value === 'bigint') return wideVectorOf(type, values);
    else numbers[row] = value as number;
  }
  return numericVector(numbers, nulls);
}

/** The same value in every row. */
export function constantVector(type: HiveType, value: Value, length: number): Vector {
  if (typeof value === 'string') return dictionaryVector(new Uint8Array(length).fill(1), [null, value]);
  if (isText(type)) return dictionaryVector(new Uint8Array(length), ONLY_NULL);
  const Storage = storageFor(type);
  if (!Storage || typeof value === 'bigint') return boxedVector(new Array<Value>(length).fill(value));
  const nulls = value === null ? new Uint8Array(length).fill(1) : null;
  return numericVector(new Storage(length).fill(Number(value)), nulls);
}
