import { type Numbers, type NumericVector, type Vector, valuesOf } from '../../columns/vector.ts';
import type { Value } from '../../types/value.ts';
import type { Encoder } from './encoder.ts';
import { ABSENT, TupleTable } from './tuple-table.ts';

/** An array indexed by the key itself beats hashing while it has no more cells than this for each key. */
const CELLS_PER_KEY = 48;
const MIN_CELLS = 1 << 16;
const MAX_CELLS = 1 << 25;

/** No number has this upper half, so it marks the keys that are not numbers. */
const NOT_A_NUMBER = 0x7ff8_dead;

const double = new Float64Array(1);
const doubleBits = new Int32Array(double.buffer);

/** The least and greatest of the values that are not NULL; undefined unless all are 31-bit integers. */
function integerRange({ values, nulls }: NumericVector): [number, number] | undefined {
  let min = 2 ** 30;
  let max = -min;
  for (let row = 0; row < values.length; row++) {
    if (nulls !== null && nulls[row] === 1) continue;
    const value = values[row]!;
    if (((value | 0) << 1) >> 1 !== value) return undefined;
    if (value < min) min = value;
    if (value > max) max = value;
  }
  return [min, max];
}

/** Numbers the values of a numeric column: through an array while they are close integers, then by hashing. */
export class NumberEncoder implements Encoder {
  size = 0;
  /** id + 1 of the key `base + index`. */
  #cells = new Int32Array(0);
  #base = 0;
  #nullId = ABSENT;
  #table: TupleTable | undefined;
  readonly #others = new Map<Value, number>();

  get bytes(): number {
    return this.#cells.byteLength + (this.#table?.bytes ?? 0);
  }

  encode(vector: Vector, ids: Int32Array, adding: boolean): void {
    if (vector.kind !== 'numeric') {
      const values = valuesOf(vector);
      this.#switchToHashing();
      for (let row = 0; row < ids.length; row++) ids[row] = this.#hashValue(values[row]!, adding);
      return;
    }
    const { values, nulls } = vector;
    let done = 0;
    while (!this.#table) {
      done = adding ? this.#addDirectly(values, nulls, ids, done) : this.#findDirectly(values, nulls, ids);
      if (done === ids.length) return;
      this.#widen(vector);
    }
    this.#hashNumbers(values, nulls, ids, done, adding);
  }

  /** Stops at the first row that has no cell, and returns it. */
  #addDirectly(values: Numbers, nulls: Uint8Array | null, ids: Int32Array, start: number): number {
    const cells = this.#cells;
    const base = this.#base;
    let size = this.size;
    let row = start;
    for (; row < ids.length; row++) {
      if (nulls !== null && nulls[row] === 1) {
        if (this.#nullId === ABSENT) this.#nullId = size++;
        ids[row] = this.#nullId;
        continue;
      }
      const value = values[row]!;
      const index = ((value | 0) - base) | 0;
      if (index < 0 || index >= cells.length || (value | 0) !== value) break;
      if (cells[index] === 0) cells[index] = ++size;
      ids[row] = cells[index]! - 1;
    }
    this.size = size;
    return row;
  }

  #findDirectly(values: Numbers, nulls: Uint8Array | null, ids: Int32Array): number {
    const cells = this.#cells;
    const base = this.#base;
    for (let row = 0; row < ids.length; row++) {
      const value = values[row]!;
      const index = ((value | 0) - base) | 0;
      ids[row] = index >= 0 && index < cells.length && (value | 0) === value ? cells[index]! - 1 : ABSENT;
    }
    if (nulls) for (let row = 0; row < ids.length; row++) if (nulls[row] === 1) ids[row] = this.#nullId;
    return ids.length;
  }

  #widen(vector: NumericVector): void {
    const range = integerRange(vector);
    if (!range) return this.#switchToHashing();
    const old = this.#cells;
    const [low, high] = old.length > 0 ? [this.#base, this.#base + old.length - 1] : range;
    const [min, max] = [Math.min(low, range[0]), Math.max(high, range[1])];
    const allowed = Math.min(
      MAX_CELLS,
      Math.max(MIN_CELLS, CELLS_PER_KEY * (this.size + vector.values.length)),
    );
    if (max - min >= allowed) return this.#switchToHashing();
    // Keys often come in order, so leave room on the side that grew.
    const length = Math.max(max - min + 1, Math.min(allowed, 2 * old.length));
    const base = min < low ? max + 1 - length : min;
    this.#cells = new Int32Array(length);
    if (old.length > 0) this.#cells.set(old, low - base);
    this.#base = base;
  }

  #switchToHashing(): void {
    if (this.#table) return;
    const keys = new Float64Array(this.size);
    for (let index = 0; index < this.#cells.length; index++) {
      if (this.#cells[index] !== 0) keys[this.#cells[index]! - 1] = this.#base + index;
    }
    this.#cells = new Int32Array(0);
    this.#table = new TupleTable(2);
    keys.forEach((key, id) => this.#hashValue(id === this.#nullId ? null : key, true));
  }

  #hashNumbers(
    values: Numbers,
    nulls: Uint8Array | null,
    ids: Int32Array,
    start: number,
    adding: boolean,
  ): void {
    const table = this.#table!;
    for (let row = start; row < ids.length; row++) {
      const value = values[row]!;
      if (nulls !== null && nulls[row] === 1) ids[row] = this.#hashValue(null, adding);
      else if (Number.isNaN(value)) ids[row] = this.#hashValue(value, adding);
      else {
        // Adding 0 makes -0 the same key as 0.
        double[0] = value + 0;
        ids[row] = table.idOf(doubleBits, adding);
      }
    }
    this.size = table.size;
  }

  #hashValue(value: Value, adding: boolean): number {
    if (typeof value === 'boolean' || (typeof value === 'number' && !Number.isNaN(value))) {
      double[0] = Number(value) + 0;
    } else {
      if (adding && !this.#others.has(value)) this.#others.set(value, this.#others.size);
      doubleBits[0] = this.#others.get(value) ?? ABSENT;
      doubleBits[1] = NOT_A_NUMBER;
    }
    const id = this.#table!.idOf(doubleBits, adding);
    this.size = this.#table!.size;
    return id;
  }
}
