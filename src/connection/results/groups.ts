import { valueAt, type Vector } from '../../engine/batches.ts';
import { KeyIndex } from '../../engine/operators.ts';
import type { HiveType, Value } from '../../engine/values.ts';

/** A column's distinct values, NULL among them, in the order first seen, and how many rows have each. */
export class Groups {
  readonly values: Value[] = [];
  readonly counts: number[] = [];
  readonly #index: KeyIndex;

  constructor(type: HiveType) {
    this.#index = new KeyIndex([type]);
  }

  /** Each row's place in `values`. The array is good until the next call. */
  add(vector: Vector, length: number): Int32Array {
    const { values, counts } = this;
    const ids = this.#index.insert([vector], length);
    for (let row = 0; row < length; row++) {
      const id = ids[row]!;
      if (id === values.length) {
        values.push(valueAt(vector, row));
        counts.push(1);
      } else counts[id]!++;
    }
    return ids;
  }
}

/** The places of the `most` largest sizes, largest first; of equal ones, the earliest. NaN is never among them. */
export function largest(sizes: ArrayLike<number>, most: number): number[] {
  const best: number[] = [];
  for (let at = 0; at < sizes.length; at++) {
    const size = sizes[at]!;
    if (Number.isNaN(size) || (best.length === most && size <= sizes[best[most - 1]!]!)) continue;
    let place = Math.min(best.length, most - 1);
    for (; place > 0 && size > sizes[best[place - 1]!]!; place--) best[place] = best[place - 1]!;
    best[place] = at;
  }
  return best;
}
