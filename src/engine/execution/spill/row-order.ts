import type { Batch } from '../../columns/batch.ts';
import { valueAt } from '../../columns/vector.ts';
import { positionOf } from '../../plan/columns.ts';
import { comparatorFor } from '../../types/compare.ts';
import type { Value } from '../../types/value.ts';
import type { Sorter } from '../sort/sorter.ts';

/** A sorter's order for single rows, to find where sorted batches meet. It is too slow to sort by. */
export class RowOrder {
  readonly #positions: readonly number[];
  readonly #comparators: readonly ((a: Value, b: Value) => number)[];

  /** Only the first `keyCount` keys are compared. */
  constructor({ keys, columns }: Sorter, keyCount: number = keys.length) {
    const compared = keys.slice(0, keyCount);
    this.#positions = compared.map(({ expression }) => positionOf(expression, columns));
    this.#comparators = compared.map(({ expression, descending, nullsFirst }) => {
      const compare = comparatorFor(expression.type);
      return (a, b) => {
        if (a === null || b === null)
          return (Number(b === null) - Number(a === null)) * (nullsFirst ? 1 : -1);
        return descending ? compare(b, a) : compare(a, b);
      };
    });
  }

  keyAt(batch: Batch, row: number): Value[] {
    return this.#positions.map((position) => valueAt(batch.column(position), row));
  }

  compare(a: readonly Value[], b: readonly Value[]): number {
    for (const [index, compare] of this.#comparators.entries()) {
      const order = compare(a[index]!, b[index]!);
      if (order !== 0) return order;
    }
    return 0;
  }

  /** How many rows of a sorted batch come before a key or, with `orEqual`, not after it. */
  countBefore(batch: Batch, key: readonly Value[], orEqual: boolean): number {
    const isBefore = (row: number): boolean => this.compare(this.keyAt(batch, row), key) < Number(orEqual);
    if (!isBefore(0)) return 0;
    let [low, high] = [1, batch.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (isBefore(middle)) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
