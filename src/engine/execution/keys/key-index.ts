import { Scratch } from '../../columns/scratch.ts';
import { storageFor, type Vector } from '../../columns/vector.ts';
import type { HiveType } from '../../types/type.ts';
import type { Encoder } from './encoder.ts';
import { NumberEncoder } from './number-encoder.ts';
import { ABSENT, TupleTable } from './tuple-table.ts';
import { ValueEncoder } from './value-encoder.ts';

/** While the columns' ids fit in this many bits together, an array indexed by those bits stands before the hash table. */
const MAX_GRID_BITS = 20;

export function encoderFor(type: HiveType): Encoder {
  return storageFor(type) ? new NumberEncoder() : new ValueEncoder();
}

/** The bits needed for the numbers below `count`. */
export function bitsFor(count: number): number {
  return count <= 1 ? 0 : 32 - Math.clz32(count - 1);
}

/** Shifts a column's ids into `cells`. `ABSENT` is all ones, so it makes the cell negative for good. */
function pack(cells: Int32Array, ids: Int32Array, shift: number): void {
  for (let row = 0; row < cells.length; row++) cells[row]! |= ids[row]! << shift;
}

/** The rows at which the ids `from` to `to` first occur, given that ids were handed out in order. */
export function firstRows(ids: Int32Array, from: number, to: number): Int32Array {
  const rows = new Int32Array(to - from);
  for (let row = 0, next = from; next < to; row++) if (ids[row] === next) rows[next++ - from] = row;
  return rows;
}

/**
 * Numbers the distinct keys of GROUP BY, DISTINCT and joins: 0, 1, 2 in the order first seen. NULL is a value like
 * any other. Each column is numbered on its own, and then the tuples of those numbers are.
 */
export class KeyIndex {
  readonly encoders: readonly Encoder[];
  readonly #columnIds: readonly Scratch[];
  readonly #ids = new Scratch();
  readonly #tuples: TupleTable;
  readonly #tuple: Int32Array;
  /** id + 2 of each packed tuple, or 0 until it has been looked up. */
  #grid = new Int32Array(0);
  #gridLayout = '';
  #sawRows = false;

  constructor(types: readonly HiveType[]) {
    this.encoders = types.map(encoderFor);
    this.#columnIds = types.map(() => new Scratch());
    this.#tuples = new TupleTable(types.length);
    this.#tuple = new Int32Array(types.length);
  }

  get size(): number {
    if (this.encoders.length === 0) return Number(this.#sawRows);
    return this.encoders.length === 1 ? this.encoders[0]!.size : this.#tuples.size;
  }

  get bytes(): number {
    return this.encoders.reduce((sum, { bytes }) => sum + bytes, this.#tuples.bytes + this.#grid.byteLength);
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

  #encode(keys: readonly Vector[], length: number, adding: boolean): Int32Array {
    const columns = this.encoders.map((encoder, index) => {
      const ids = this.#columnIds[index]!.integers(length);
      encoder.encode(keys[index]!, ids, adding);
      return ids;
    });
    if (columns.length === 1) return columns[0]!;
    const ids = this.#ids.integers(length);
    if (columns.length === 0) return ids.fill(this.#sawRows ? 0 : ABSENT);
    const bits = this.encoders.map(({ size }) => bitsFor(size));
    if (bits.reduce((sum, each) => sum + each) <= MAX_GRID_BITS)
      this.#lookUpInGrid(columns, bits, ids, adding);
    else for (let row = 0; row < length; row++) ids[row] = this.#lookUp(columns, row, adding);
    return ids;
  }

  #lookUpInGrid(
    columns: readonly Int32Array[],
    bits: readonly number[],
    ids: Int32Array,
    adding: boolean,
  ): void {
    ids.set(columns[0]!);
    let shift = bits[0]!;
    for (let index = 1; index < columns.length; shift += bits[index++]!) pack(ids, columns[index]!, shift);
    const layout = `${bits.join()} ${adding}`;
    if (layout !== this.#gridLayout) [this.#grid, this.#gridLayout] = [new Int32Array(1 << shift), layout];
    const grid = this.#grid;
    for (let row = 0; row < ids.length; row++) {
      const cell = ids[row]!;
      if (cell >= 0 && grid[cell] === 0) grid[cell] = this.#lookUp(columns, row, adding) + 2;
      ids[row] = cell < 0 ? ABSENT : grid[cell]! - 2;
    }
  }

  #lookUp(columns: readonly Int32Array[], row: number, adding: boolean): number {
    const tuple = this.#tuple;
    for (let index = 0; index < tuple.length; index++) {
      if ((tuple[index] = columns[index]![row]!) === ABSENT) return ABSENT;
    }
    return this.#tuples.idOf(tuple, adding);
  }
}
