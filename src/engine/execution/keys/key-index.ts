import { ABSENT } from '../../columns/byte-index.ts';
import { asIntegers } from '../../columns/integers.ts';
import { Scratch } from '../../columns/scratch.ts';
import {
  mayBeInt64,
  type NumericVector,
  storageFor,
  valuesOf,
  type Vector,
  vectorOf,
} from '../../columns/vector.ts';
import type { HiveType } from '../../types/type.ts';
import type { Encoder } from './encoder.ts';
import { NumberEncoder } from './number-encoder.ts';
import { TupleGrid } from './tuple-grid.ts';
import { ValueEncoder } from './value-encoder.ts';
import { type WordKeys, WordTable } from './word-table.ts';

function encoderFor(type: HiveType): Encoder {
  return storageFor(type) ? new NumberEncoder(type) : new ValueEncoder(type);
}

/** The type for an index of both sides of a join's key, which may be exact numbers of different widths. */
export function sharedKeyType(one: HiveType, other: HiveType): HiveType {
  return storageFor(one) === Int32Array && mayBeInt64(other) ? other : one;
}

/** A tuple's tag has two bits, and each plain column needs one for its NULL. */
const MOST_PLAIN_COLUMNS = 2;

function integersOf(
  type: HiveType,
  vector: Vector,
  room: Int32Array,
): { values: Int32Array; nulls: Uint8Array | null } {
  const { values, nulls } = (
    vector.kind === 'numeric' ? vector : vectorOf(type, valuesOf(vector))
  ) as NumericVector;
  return { values: asIntegers(values, () => room)!, nulls };
}

/**
 * Numbers the distinct keys of GROUP BY, DISTINCT and joins: 0, 1, 2 in the order first seen. NULL is a value like
 * any other. Each column is numbered on its own, and then the tuples of those numbers are.
 */
export class KeyIndex {
  readonly #types: readonly HiveType[];
  /** Absent for a plain column: 32-bit integers that go into a hashed tuple as they are. */
  readonly #encoders: (Encoder | undefined)[];
  readonly #columnIds: readonly Scratch[];
  readonly #ids = new Scratch();
  #tuples: TupleGrid | WordTable;
  #sawRows = false;

  constructor(types: readonly HiveType[]) {
    this.#types = types;
    this.#encoders = types.map(encoderFor);
    this.#columnIds = types.map(() => new Scratch());
    this.#tuples = new TupleGrid(types.length);
  }

  /** What has numbered the values of one column, if anything has. */
  encoderOf(column: number): Encoder | undefined {
    return this.#encoders[column];
  }

  get size(): number {
    if (this.#encoders.length === 0) return Number(this.#sawRows);
    return this.#encoders.length === 1 ? this.#encoders[0]!.size : this.#tuples.size;
  }

  get bytes(): number {
    return this.#encoders.reduce((sum, encoder) => sum + (encoder?.bytes ?? 0), this.#tuples.bytes);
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
    for (const encoder of this.#encoders) encoder?.release();
    if (this.#tuples instanceof WordTable) this.#tuples.release();
  }

  #encode(keys: readonly Vector[], length: number, adding: boolean): Int32Array {
    const columns = this.#encoders.map((encoder, index) => {
      const ids = this.#columnIds[index]!.integers(length);
      encoder?.encode(keys[index]!, ids, adding);
      return ids;
    });
    if (columns.length === 1) return columns[0]!;
    const ids = this.#ids.integers(length);
    if (columns.length === 0) return ids.fill(this.#sawRows ? 0 : ABSENT);
    const grid = this.#tuples;
    if (
      grid instanceof TupleGrid &&
      !grid.fit(
        this.#encoders.map((encoder) => encoder!.size),
        length,
      )
    )
      this.#hashTuples(grid);
    if (this.#tuples instanceof TupleGrid) this.#tuples.encode(columns, ids, adding);
    else this.#tuples.encode(this.#withPlainColumns(columns, keys), ids, adding);
    return ids;
  }

  /** Leaves the grid for a hash table. If no tuple has an id yet, the most varied integer columns become plain. */
  #hashTuples(grid: TupleGrid): void {
    this.#tuples = new WordTable(this.#types.length);
    if (grid.size > 0)
      return this.#tuples.encode({ form: 'ids', columns: grid.columns() }, new Int32Array(grid.size), true);
    const encoders = this.#encoders;
    const integers = [...encoders.keys()].filter((at) => storageFor(this.#types[at]!) === Int32Array);
    for (const at of integers
      .sort((a, b) => encoders[b]!.size - encoders[a]!.size)
      .slice(0, MOST_PLAIN_COLUMNS)) {
      encoders[at]!.release();
      encoders[at] = undefined;
    }
  }

  /** The tuples to hash: each column's ids, or for a plain column its values, with its NULLs in the tags. */
  #withPlainColumns(ids: readonly Int32Array[], keys: readonly Vector[]): WordKeys {
    let tags: Uint8Array | null = null;
    let plainColumns = 0;
    const columns = ids.map((own, at) => {
      if (this.#encoders[at]) return own;
      const { values, nulls } = integersOf(this.#types[at]!, keys[at]!, own);
      if (plainColumns++ === 0) tags = nulls;
      else if (nulls) tags = withSecondBit(tags, nulls);
      return values;
    });
    return { form: 'ids', columns, tags };
  }
}

function withSecondBit(first: Uint8Array | null, second: Uint8Array): Uint8Array {
  const tags = first?.slice() ?? new Uint8Array(second.length);
  for (let row = 0; row < tags.length; row++) tags[row]! |= second[row]! << 1;
  return tags;
}
