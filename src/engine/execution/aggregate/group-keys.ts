import type { Batch } from '../../columns/batch.ts';
import { firstRows } from '../../columns/byte-index.ts';
import { compileProjection } from '../../compiler/evaluate.ts';
import { type Aggregate, columnsOf } from '../../plan/plan.ts';
import { KeyIndex } from '../keys/key-index.ts';
import { BatchMeter } from '../memory.ts';

/** Numbers an aggregate's groups in the order first seen, and keeps their keys. */
export class GroupKeys {
  /** The keys of some rows of the input. */
  readonly of: (rows: Batch) => Batch;
  /** In the order of the groups. Whoever is done with the first ones may remove them. */
  readonly batches: Batch[] = [];
  readonly #index: KeyIndex;
  /** Absent for DISTINCT, whose keys are passed on at once. */
  readonly #meter?: BatchMeter;
  #keyBytes = 0;

  constructor({ input, keys, aggregates }: Aggregate) {
    this.of = compileProjection(
      keys.map(({ expression }) => expression),
      columnsOf(input),
    );
    this.#index = new KeyIndex(keys.map(({ column }) => column.type));
    if (aggregates.length > 0) this.#meter = new BatchMeter();
  }

  get size(): number {
    return this.#index.size;
  }

  get bytes(): number {
    return this.#index.bytes + this.#keyBytes;
  }

  /** The group of each row of keys. The array is good until the next call. */
  insert(keys: Batch): Int32Array {
    const before = this.size;
    const groups = this.#index.insert(keys.borrowAll(), keys.length);
    const { size } = this;
    if (size === before) return groups;
    const fresh = size - before === keys.length ? keys : keys.take(firstRows(groups, before, size));
    this.#keyBytes += this.#meter?.measure(fresh) ?? 0;
    this.batches.push(fresh);
    return groups;
  }

  /** As `insert`, but a key that is not there gets `ABSENT`. */
  find(keys: Batch): Int32Array {
    return this.#index.find(keys.borrowAll(), keys.length);
  }

  release(): void {
    this.#index.release();
  }
}
