import type { Batch } from '../../columns/batch.ts';
import { withoutFreeCasts } from '../../compiler/emit/cast.ts';
import { compileProjection } from '../../compiler/evaluate.ts';
import { columnFor, positionOf } from '../../plan/columns.ts';
import type { Column } from '../../plan/expression.ts';
import type { SortKey } from '../../plan/plan.ts';
import type { HiveType } from '../../types/type.ts';
import type { Checkpoint } from '../context.ts';
import { radixSort } from './radix-sort.ts';
import { NEW_PARTITION } from './sort-routines.ts';
import { groupingWords, sortWords, type Word } from './sort-words.ts';

/** The memory that sorting takes for a row: two buffers of a key and a row number. */
const BYTES_PER_ROW = 16;
const BYTES_PER_KEY = 4;

export interface Sorted {
  /** The rows in order, with their keys. */
  readonly batch: Batch;
  /** Where each of them was before. */
  readonly order: Int32Array;
  /** For a sort into partitions: at each place, `NEW_PARTITION`, else `NEW_PEERS` if a later key changes, else 0. */
  readonly changes?: Uint8Array;
}

/** The first keys of a sort, if they are a window's PARTITION BY. */
export interface Partitioning {
  readonly keys: number;
  /** So many of them need only bring equal values together, in any order. */
  readonly groupingKeys: number;
}

/** Sorts rows by keys. While they are sorted, the keys that are not columns ride along as extra ones. */
export class Sorter {
  /** The input's columns, then the computed keys. */
  readonly columns: readonly Column[];
  readonly keys: readonly (SortKey & { readonly expression: Column })[];
  readonly addKeys: (batch: Batch) => Batch;
  readonly #inputPositions: readonly number[];

  constructor(keys: readonly SortKey[], inputColumns: readonly Column[]) {
    const columns = [...inputColumns];
    const computed = keys.map(({ expression }) => withoutFreeCasts(expression));
    this.keys = keys.map((key, index) => {
      const expression = computed[index]!;
      if (expression.kind === 'column') return { ...key, expression };
      columns.push(columnFor(expression));
      return { ...key, expression: columns.at(-1)! };
    });
    this.columns = columns;
    this.addKeys = compileProjection(
      [...inputColumns, ...computed.filter(({ kind }) => kind !== 'column')],
      inputColumns,
    );
    this.#inputPositions = inputColumns.map((_, position) => position);
  }

  get types(): HiveType[] {
    return this.columns.map(({ type }) => type);
  }

  /** The memory that sorting takes beside the rows. */
  get bytesPerRow(): number {
    return BYTES_PER_ROW + BYTES_PER_KEY * this.keys.length;
  }

  dropKeys(batch: Batch): Batch {
    return batch.project(this.#inputPositions);
  }

  /** Sorts a batch that has its keys. */
  async sort(batch: Batch, checkpoint: Checkpoint, partitioning?: Partitioning): Promise<Sorted> {
    const { keys: partitionKeys = 0, groupingKeys = 0 } = partitioning ?? {};
    const words: Word[] = [];
    for (const [at, key] of this.keys.entries()) {
      const vector = batch.column(positionOf(key.expression, this.columns));
      const own = await (at < groupingKeys ? groupingWords : sortWords)(vector, key, checkpoint);
      words.push(...own.map((word) => ({ ...word, partitionBits: at < partitionKeys ? -1 : 0 })));
      await checkpoint();
    }
    const changes = partitioning && new Uint8Array(batch.length).fill(NEW_PARTITION, 0, 1);
    const order = await radixSort(words, batch.length, checkpoint, changes);
    return { batch: batch.take(order), order, changes };
  }
}
