import { NO_ROW, takeOrNull } from '../../columns/take.ts';
import { lengthOf, numericVector, valuesOf, type Vector } from '../../columns/vector.ts';
import type { Value } from '../../types/value.ts';

/** A column as ORC and Parquet keep it: the values that are not NULL, and apart from them, where they belong. */
export interface Compacted {
  /** Without NULLs. */
  readonly values: Vector;
  /** 1 for each row that has a value, else 0. Null if all have. */
  readonly present: Uint8Array | null;
}

function presenceOf(vector: Vector): Uint8Array {
  const present = new Uint8Array(lengthOf(vector));
  if (vector.kind === 'dictionary') {
    const { codes, dictionary } = vector;
    for (let row = 0; row < codes.length; row++) present[row] = dictionary[codes[row]!] === null ? 0 : 1;
  } else if (vector.kind === 'utf8') {
    for (let row = 0; row < present.length; row++)
      present[row] = Number(vector.ends[row]! >= vector.starts[row]!);
  } else if (vector.kind === 'boxed') {
    for (let row = 0; row < present.length; row++) present[row] = vector.values[row] === null ? 0 : 1;
  } else {
    for (let row = 0; row < present.length; row++) present[row] = vector.nulls![row]! ^ 1;
  }
  return present;
}

export function countOf(bytes: Uint8Array, wanted: number): number {
  let count = 0;
  for (let i = 0; i < bytes.length; i++) count += Number(bytes[i] === wanted);
  return count;
}

export function compact(vector: Vector): Compacted {
  const present = 'nulls' in vector && !vector.nulls ? null : presenceOf(vector);
  if (!present?.includes(0)) return { values: vector, present: null };
  const rows = new Int32Array(countOf(present, 1));
  for (let row = 0, next = 0; row < present.length; row++) if (present[row] === 1) rows[next++] = row;
  return {
    values: takeOrNull('nulls' in vector ? { ...vector, nulls: null } : vector, rows),
    present,
  };
}

function spreadIntegers(integers: Int32Array, present: Uint8Array): Vector {
  const values = new Int32Array(present.length);
  const nulls = new Uint8Array(present.length);
  for (let row = 0, next = 0; row < values.length; row++) {
    if (present[row] === 1) values[row] = integers[next++]!;
    else nulls[row] = 1;
  }
  return numericVector(values, nulls);
}

/** The reverse of `compact`. */
export function spread({ values, present }: Compacted): Vector {
  if (!present || lengthOf(values) === present.length) return values;
  if (values.kind === 'numeric' && !values.nulls && values.values instanceof Int32Array)
    return spreadIntegers(values.values, present);
  const rows = new Int32Array(present.length);
  for (let row = 0, next = 0; row < rows.length; row++) rows[row] = present[row] === 1 ? next++ : NO_ROW;
  return takeOrNull(values, rows);
}

/** The cells of a vector without NULLs, not boxed if they are numbers. A boolean may be 0 or 1. */
export function cellsOf<T extends Value>(values: Vector): ArrayLike<T> {
  return (values.kind === 'numeric' ? values.values : valuesOf(values)) as ArrayLike<Value> as ArrayLike<T>;
}
