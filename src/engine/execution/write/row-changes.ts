import { Batch } from '../../columns/batch.ts';
import { concatenate } from '../../columns/concatenate.ts';
import { withRoom } from '../../columns/scratch.ts';
import { take } from '../../columns/take.ts';
import type { Vector } from '../../columns/vector.ts';
import type { HiveType } from '../../types/type.ts';
import type { RowReader } from '../spill/row-reader.ts';

const [UNSEEN, KEPT, DELETED, UPDATED] = [0, 1, 2, 3];

/** The new values of all the rows that a statement updates. */
export interface Replacements {
  /** Which of the table's columns each of `values`' columns is for. */
  readonly positions: readonly number[];
  readonly types: readonly HiveType[];
  /** In the order in which the rows are rewritten. */
  readonly values: RowReader;
}

/** What becomes of each row of one file. */
export class RowChanges {
  /** How many rows are updated or deleted. */
  count = 0;
  /** By the row's position: one of the constants above. */
  #fates = new Uint8Array(0);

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

  update(row: number): void {
    this.count++;
    this.#set(row, UPDATED);
  }

  /** The batch that starts at row `start` of the file, as it is to be; and its updated rows alone. */
  async apply(
    batch: Batch,
    start: number,
    { positions, types, values }: Replacements,
  ): Promise<{ rows: Batch; updated: Batch }> {
    const fates = this.#fates.subarray(start, start + batch.length);
    const [kept, sources, changed] = [
      new Int32Array(batch.length),
      new Int32Array(batch.length),
      new Int32Array(batch.length),
    ];
    let [keptCount, updatedCount] = [0, 0];
    for (let row = 0; row < batch.length; row++) {
      const fate = row < fates.length ? fates[row]! : UNSEEN;
      if (fate === DELETED) continue;
      sources[keptCount] = fate === UPDATED ? batch.length + updatedCount : row;
      if (fate === UPDATED) changed[updatedCount++] = keptCount;
      kept[keptCount++] = row;
    }

    const remaining = keptCount === batch.length ? batch : batch.take(kept.subarray(0, keptCount));
    if (updatedCount === 0) return { rows: remaining, updated: new Batch(0, []) };
    const parts: Batch[] = [];
    for await (const part of values.read(updatedCount)) parts.push(part);
    const columns: (number | Vector)[] = Array.from({ length: batch.width }, (_, position) => position);
    positions.forEach((position, at) => {
      const both = concatenate(types[at]!, [batch.column(position), ...parts.map((part) => part.column(at))]);
      columns[position] = take(both, sources.subarray(0, keptCount));
    });
    const rows = remaining.project(columns);
    return { rows, updated: rows.take(changed.subarray(0, updatedCount)) };
  }

  #set(row: number, fate: number): void {
    (this.#fates = withRoom(this.#fates, row + 1))[row] = fate;
  }
}
