import { take } from '../../columns/take.ts';
import { lengthOf, type Vector } from '../../columns/vector.ts';
import type { Value } from '../../types/value.ts';
import { ensure } from './damage.ts';
import { cellsOf } from './presence.ts';

export interface Distinct<T> {
  /** In the order of first use. */
  readonly entries: T[];
  /** For each row, its place in `entries`. */
  readonly ids: Int32Array;
}

/** Past this many rows, a column of nearly all different values is given up on. */
const TRIAL_ROWS = 10_000;
/** A `Map` takes -0 for 0. */
const NEGATIVE_ZERO = '-0';

function numberEntries<T>(cells: ArrayLike<T>, most: number): Distinct<T> | undefined {
  const entries: T[] = [];
  const ids = new Int32Array(cells.length);
  const known = new Map<unknown, number>();
  for (let row = 0; row < ids.length; row++) {
    const cell = cells[row]!;
    const key = Object.is(cell, -0) ? NEGATIVE_ZERO : cell;
    let id = known.get(key);
    if (id === undefined) {
      if (entries.length >= most || (row >= TRIAL_ROWS && entries.length > 0.95 * row)) {
        return undefined;
      }
      known.set(key, (id = entries.push(cell) - 1));
    }
    ids[row] = id;
  }
  return { entries, ids };
}

/** A dictionary for values without NULLs, unless more than `share` of them differ. */
export function distinctOf<T extends Value>(values: Vector, share: number): Distinct<T> | undefined {
  const most = share * lengthOf(values);
  if (values.kind !== 'dictionary') return numberEntries(cellsOf<T>(values), most);
  // The vector's own dictionary may repeat entries, or have unused ones.
  const { codes, dictionary } = values;
  const idsByCode = new Int32Array(dictionary.length).fill(-1);
  const known = new Map<T, number>();
  const ids = new Int32Array(codes.length);
  for (let row = 0; row < ids.length; row++) {
    const code = codes[row]!;
    if (idsByCode[code]! < 0) {
      const entry = dictionary[code] as T;
      if (!known.has(entry)) known.set(entry, known.size);
      idsByCode[code] = known.get(entry)!;
    }
    ids[row] = idsByCode[code]!;
  }
  return known.size <= most ? { entries: [...known.keys()], ids } : undefined;
}

/** The reverse of `distinctOf`, for ids that came from a file. */
export function lookUp(entries: Vector, ids: Int32Array): Vector {
  const size = lengthOf(entries);
  for (let i = 0; i < ids.length; i++)
    ensure(ids[i]! >= 0 && ids[i]! < size, 'a value is not in its dictionary');
  return take(entries, ids);
}
