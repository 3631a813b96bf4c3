import { Batch } from '../../columns/batch.ts';
import { concatenate } from '../../columns/concatenate.ts';
import { take } from '../../columns/take.ts';
import type { Vector } from '../../columns/vector.ts';
import type { HiveType } from '../../types/type.ts';

const UNSEEN = 0;
const KEPT = -1;
const DELETED = -2;

/** The new values of all the rows that a statement updates. */
export interface Replacements {
  /** Which of the table's columns each of `values`' columns is for. */
  readonly positions: readonly number[];
  readonly types: readonly HiveType[];
  readonly values: Batch;
}

/** What becomes of each row of one file. */
export class RowChanges {
  /** How many rows are updated or deleted. */
  count = 0;
  /** By the row's position: one of the constants above, or its replacement's position plus one. */
  #fates = new Int32Array(0);

  /** Whether the statement has come across the row, even if only to keep it. */
  has(row: number): boolean {
    return row < this.#fates.length && this.#fates[row] !== UNSEEN;
  }

  isChanged(row: number): boolean {
    return this.has(row) && this.#fates[row] !== KEPT;
  }

  keep(row: number): void {
    this.#set(row, KEPT);
  }

  delete(row: number): void {
    this.count++;
    this.#set(row, DELETED);
  }

  update(row: number, replacement: number): void {
    this.count++;
    this.#set(row, replacement + 1);
  }

  /** The batch that starts at row `start` of the file, as it is to be; and its updated rows alone. */
  apply(
    batch: Batch,
    start: number,
    { positions, types, values }: Replacements,
  ): { rows: Batch; updated: Batch } {
    const fates = this.#fates.subarray(start, start + batch.length);
    const [kept, sources, replaced, changed] = [0, 0, 0, 0].map(() => new Int32Array(batch.length)) as [
      Int32Array,
      Int32Array,
      Int32Array,
      Int32Array,
    ];
    let [keptCount, updatedCount] = [0, 0];
    for (let row = 0; row < batch.length; row++) {
      const fate = row < fates.length ? fates[row]! : UNSEEN;
      if (fate === DELETED) continue;
      sources[keptCount] = fate > 0 ? batch.length + updatedCount : row;
      if (fate > 0) {
        changed[updatedCount] = keptCount;
        replaced[updatedCount++] = fate - 1;
      }
      kept[keptCount++] = row;
    }

    const remaining = keptCount === batch.length ? batch : batch.take(kept.subarray(0, keptCount));
    if (updatedCount === 0) return { rows: remaining, updated: new Batch(0, []) };
    const columns: (number | Vector)[] = Array.from({ length: batch.width }, (_, position) => position);
    positions.forEach((position, at) => {
      const both = concatenate(types[at]!, [
        batch.column(position),
        take(values.column(at), replaced.subarray(0, updatedCount)),
      ]);
      columns[position] = take(both, sources.subarray(0, keptCount));
    });
    const rows = remaining.project(columns);
    return { rows, updated: rows.take(changed.subarray(0, updatedCount)) };
  }

  #set(row: number, fate: number): void {
    if (row >= this.#fates.length) {
      const longer = new Int32Array(Math.max(row + 1, 2 * this.#fates.length));
      longer.set(this.#fates);
      this.#fates = longer;
    }
    this.#fates[row] = fate;
  }
}
