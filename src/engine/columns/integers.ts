import type { Numbers } from './vector.ts';

/**
 * The same numbers as 32-bit integers, or undefined if one is not. Loops that follow then see one kind of array.
 * Doubles are counted in `unit`s.
 */
export function asIntegers(
  values: Numbers,
  allocate: (length: number) => Int32Array,
  unit = 1,
): Int32Array | undefined {
  if (values instanceof Int32Array) return values;
  const integers = allocate(values.length);
  if (values instanceof Float64Array) return copyIntegers(values, integers, unit) ? integers : undefined;
  integers.set(values);
  return integers;
}

function copyIntegers(values: Float64Array, integers: Int32Array, unit: number): boolean {
  const perUnit = 1 / unit;
  for (let row = 0; row < values.length; row++) {
    const integer = Math.floor(values[row]! * perUnit + 0.5) | 0;
    if (integer * unit !== values[row]) return false;
    integers[row] = integer;
  }
  return true;
}

export function fillNulls(integers: Int32Array, nulls: Uint8Array, value: number): void {
  for (let row = 0; row < integers.length; row++) integers[row]! ^= (integers[row]! ^ value) & -nulls[row]!;
}

/** The least and greatest of the integers that are not NULL. With none, the least is the greater. */
export function integerBounds(values: Int32Array, nulls: Uint8Array | null): [number, number] {
  const first = nulls ? nulls.indexOf(0) : 0;
  if (first < 0 || values.length === 0) return [0, -1];
  const some = values[first]!;
  let min = some;
  let max = some;
  for (let row = first; row < values.length; row++) {
    // A NULL row holds 0. This replaces it, without a branch, by a value of the column, which moves neither bound.
    const value = nulls === null ? values[row]! : values[row]! | (some & -nulls[row]!);
    min = Math.min(min, value);
    max = Math.max(max, value);
  }
  return [min, max];
}
