import { ABSENT } from '../../columns/byte-index.ts';
import { fillNulls, integerBounds } from '../../columns/integers.ts';

/** An array indexed by the key itself beats hashing while it has no more cells than this for each key. */
const CELLS_PER_KEY = 32;
/** A table may start with this many, and grow to a quarter of it, however few its keys. */
const MIN_CELLS = 1 << 18;
const MAX_CELLS = 1 << 25;

/** Numbers integers that lie close together, through an array with a cell for each of their range. */
export class DirectTable {
  size = 0;
  /** id + 1 of the key `base + index`. The last is that of NULL. */
  #cells = new Int32Array(1);
  #base = 0;

  get bytes(): number {
    return this.#cells.byteLength;
  }

  /** The keys in the order of their ids. */
  keys(): (number | null)[] {
    const keys = new Array<number | null>(this.size).fill(null);
    const cells = this.#cells;
    for (let index = 0; index < cells.length - 1; index++)
      if (cells[index] !== 0) keys[cells[index]! - 1] = this.#base + index;
    return keys;
  }

  find(values: Int32Array, nulls: Uint8Array | null, ids: Int32Array): void {
    const cells = this.#cells;
    const [base, range] = [this.#base | 0, (cells.length - 1) | 0];
    for (let row = 0; row < ids.length; row++) {
      const index = (values[row]! - base) | 0;
      ids[row] = index >>> 0 < range >>> 0 ? (cells[index]! - 1) | 0 : ABSENT;
    }
    if (nulls) fillNulls(ids, nulls, cells[range]! - 1);
  }

  /** False if the values lie too far apart; those that were added by then stay. */
  add(values: Int32Array, nulls: Uint8Array | null, ids: Int32Array): boolean {
    const stopped = this.#addFrom(0, values, nulls, ids);
    if (stopped === ids.length) return true;
    if (!this.#widen(integerBounds(values, nulls), ids.length)) return false;
    this.#addFrom(stopped, values, nulls, ids);
    return true;
  }

  /** Stops at the first row that has no cell, and returns it. */
  #addFrom(start: number, values: Int32Array, nulls: Uint8Array | null, ids: Int32Array): number {
    const cells = this.#cells;
    const [base, range] = [this.#base | 0, (cells.length - 1) | 0];
    let size = this.size | 0;
    let row = start | 0;
    // A test for NULL in the one loop would take as long as all the rest of it.
    if (nulls === null) {
      for (; row < ids.length; row++) {
        const index = (values[row]! - base) | 0;
        if (index >>> 0 >= range >>> 0) break;
        ids[row] = ((cells[index] ||= size = (size + 1) | 0) - 1) | 0;
      }
    } else {
      for (; row < ids.length; row++) {
        const isNull = -nulls[row]! | 0;
        const index = (values[row]! - base) & ~isNull;
        if (index >>> 0 >= (range | isNull) >>> 0) break;
        ids[row] = ((cells[index | (range & isNull)] ||= size = (size + 1) | 0) - 1) | 0;
      }
    }
    this.size = size;
    return row;
  }

  #widen(bounds: readonly [number, number], rows: number): boolean {
    const [old, ofNull] = [this.#cells.subarray(0, -1), this.#cells.at(-1)!];
    const [low, high] = old.length > 0 ? [this.#base, this.#base + old.length - 1] : bounds;
    const [min, max] = [Math.min(low, bounds[0]), Math.max(high, bounds[1])];
    const allowed = Math.min(
      MAX_CELLS,
      Math.max(MIN_CELLS / (old.length > 0 ? 4 : 1), CELLS_PER_KEY * (this.size + rows)),
    );
    // Near the ends of the range of INT, a key minus the base could wrap around into the array.
    if (max - min >= allowed || Math.max(-min, max) >= 2 ** 31 - 2 * MAX_CELLS) return false;
    // Keys often come in order, so leave room on the side that grew.
    const length = Math.max(max - min + 1, Math.min(allowed, 3 * old.length));
    this.#base = min < low ? max + 1 - length : min;
    this.#cells = new Int32Array(length + 1).fill(ofNull, length);
    if (old.length > 0) this.#cells.set(old, low - this.#base);
    return true;
  }
}
