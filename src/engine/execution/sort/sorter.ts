import type { Batch } from '../../columns/batch.ts';
import { withoutFreeCasts } from '../../compiler/emit/cast.ts';
import { compileProjection } from '../../compiler/evaluate.ts';
import { columnFor, positionOf } from '../../plan/columns.ts';
import type { Column } from '../../plan/expression.ts';
import type { SortKey } from '../../plan/plan.ts';
import type { HiveType } from '../../types/type.ts';
import type { Checkpoint } from '../context.ts';
import type { Workers } from '../parallel/pool.ts';
import { radixSort } from './radix-sort.ts';
import { sortWithWorkers } from './shared-sort.ts';
import { groupingWords, sortWords, type Word } from './sort-words.ts';

/** The memory that sorting takes for a row: two buffers of a key and a row number. */
const BYTES_PER_ROW = 16;
const BYTES_PER_KEY = 4;

export interface Sorted {
  /** The rows in order, with their keys. */
  readonly batch: Batch;
  /** Where each of them was before. */
  readonly order: Int32Array;
  /** For each key its words, for the rows as they were before. */
  readonly words: readonly (readonly Word[])[];
}

/** Sorts rows by keys. While they are sorted, the keys that are not columns ride along as extra ones. */
export class Sorter {
  /** The input's columns, then the computed keys. */
  readonly columns: readonly Column[];
  readonly keys: readonly (SortKey & { readonly expression: Column })[];
  readonly addKeys: (batch: Batch) => Batch;
  readonly #inputPositions: readonly number[];
  readonly #workers?: Workers;

  constructor(keys: readonly SortKey[], inputColumns: readonly Column[], workers?: Workers) {
    this.#workers = workers;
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

  /** Sorts a batch that has its keys. The first `groupingKeys` need only bring equal values together, in any order. */
  async sort(batch: Batch, checkpoint: Checkpoint, groupingKeys = 0): Promise<Sorted> {
    const words: Word[][] = [];
    for (const key of this.keys) {
      const vector = batch.column(positionOf(key.expression, this.columns));
      words.push(await (words.length < groupingKeys ? groupingWords : sortWords)(vector, key, checkpoint));
      await checkpoint();
    }
    const order = await (this.#workers
      ? sortWithWorkers(words.flat(), batch.length, this.#workers)
      : radixSort(words.flat(), batch.length, checkpoint));
    return { batch: batch.take(order), order, words };
  }
}
