import { ABSENT } from '../../columns/byte-index.ts';
import { Scratch } from '../../columns/scratch.ts';
import { storageFor, type Vector } from '../../columns/vector.ts';
import type { HiveType } from '../../types/type.ts';
import type { Encoder } from './encoder.ts';
import { NumberEncoder } from './number-encoder.ts';
import { TupleGrid } from './tuple-grid.ts';
import { ValueEncoder } from './value-encoder.ts';
import { WordTable } from './word-table.ts';

function encoderFor(type: HiveType): Encoder {
  return storageFor(type) ? new NumberEncoder(type) : new ValueEncoder(type);
}

/**
 * Numbers the distinct keys of GROUP BY, DISTINCT and joins: 0, 1, 2 in the order first seen. NULL is a value like
 * any other. Each column is numbered on its own, and then the tuples of those numbers are.
 */
export class KeyIndex {
  readonly encoders: readonly Encoder[];
  readonly #columnIds: readonly Scratch[];
  readonly #ids = new Scratch();
  #tuples: TupleGrid | WordTable;
  #sawRows = false;

  constructor(types: readonly HiveType[]) {
    this.encoders = types.map(encoderFor);
    this.#columnIds = types.map(() => new Scratch());
    this.#tuples = new TupleGrid(types.length);
  }

  get size(): number {
    if (this.encoders.length === 0) return Number(this.#sawRows);
    return this.encoders.length === 1 ? this.encoders[0]!.size : this.#tuples.size;
  }

  get bytes(): number {
    return this.encoders.reduce((sum, { bytes }) => sum + bytes, this.#tuples.bytes);
  }

  /** Each row's id. The array is good until the next call. */
  insert(keys: readonly Vector[], length: number): Int32Array {
    this.#sawRows ||= length > 0;
    return this.#encode(keys, length, true);
  }

  /** As `insert`, but a key that is not there gets `ABSENT`. */
  find(keys: readonly Vector[], length: number): Int32Array {
    return this.#encode(keys, length, false);
  }

  /** Lets the next index use its memory, which else waits for the garbage collector. It must not be used again. */
  release(): void {
    for (const encoder of this.encoders) encoder.release();
    if (this.#tuples instanceof WordTable) this.#tuples.release();
  }

  #encode(keys: readonly Vector[], length: number, adding: boolean): Int32Array {
    const columns = this.encoders.map((encoder, index) => {
      const ids = this.#columnIds[index]!.integers(length);
      encoder.encode(keys[index]!, ids, adding);
      return ids;
    });
    if (columns.length === 1) return columns[0]!;
    const ids = this.#ids.integers(length);
    if (columns.length === 0) return ids.fill(this.#sawRows ? 0 : ABSENT);
    if (
      this.#tuples instanceof TupleGrid &&
      !this.#tuples.fit(
        this.encoders.map(({ size }) => size),
        length,
      )
    ) {
      const known = this.#tuples.columns();
      this.#tuples = new WordTable(columns.length);
      this.#tuples.encode({ form: 'ids', columns: known }, new Int32Array(known[0]!.length), true);
    }
    if (this.#tuples instanceof TupleGrid) this.#tuples.encode(columns, ids, adding);
    else this.#tuples.encode({ form: 'ids', columns }, ids, adding);
    return ids;
  }
}
