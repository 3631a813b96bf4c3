import type { HiveType } from '../types/type.ts';
import type { Value } from '../types/value.ts';
import { Batch } from './batch.ts';
import {
  allocateCodes,
  boxedVector,
  type Dictionary,
  type DictionaryVector,
  dictionaryVector,
  lengthOf,
  type NumbersConstructor,
  type NumericVector,
  numericVector,
  type Vector,
  valuesOf,
  vectorOf,
} from './vector.ts';

function concatenateNumbers(parts: readonly NumericVector[], length: number): Vector {
  const widest = parts.find(({ values }) => values instanceof Float64Array) ?? parts[0]!;
  const values = new (widest.values.constructor as NumbersConstructor)(length);
  const nulls = parts.some((part) => part.nulls) ? new Uint8Array(length) : null;
  let at = 0;
  for (const part of parts) {
    values.set(part.values, at);
    if (part.nulls) nulls!.set(part.nulls, at);
    at += part.values.length;
  }
  return numericVector(values, nulls);
}

/** Entries may repeat, so dictionaries merge by being laid end to end. */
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
