import { type Block, type Heap, bulkHeap, READ_AHEAD } from '../../wasm/heap.ts';
import type { Checkpoint } from '../context.ts';
import {
  BLOCK,
  breakTies,
  ITEM_BYTES,
  listRows,
  loadKeys,
  makeItems,
  markChanges,
  sortRuns,
} from './sort-routines.ts';

/** A range of up to this many rows is sorted without a pause. */
export const SHORT_RANGE = 1 << 16;

/** With more, a sort would outgrow its WebAssembly memory of 2 GB. */
export const MOST_SORTED_ROWS = 100_000_000;

/**
 * Rows in the order reached so far, each with an unsigned key. At first all rows tie. Sorting orders each run of rows
 * that tie by their keys, and keeps the order of those whose keys are equal.
 */
export class RangeSorter {
  readonly length: number;
  readonly #heap: Heap = bulkHeap();
  readonly #block: Block;
  readonly #items: number;
  readonly #spare: number;
  readonly #ties: number;

  /** The rows are numbered from 0, and have these keys. */
  constructor(keys: Int32Array) {
    const { length } = keys;
    const size = BLOCK.end + (2 * ITEM_BYTES + 1) * length + READ_AHEAD;
    this.length = length;
    this.#block = this.#heap.allocateAtLeast(size);
    const { address } = this.#block;
    this.#items = address + BLOCK.end;
    this.#spare = this.#items + ITEM_BYTES * length;
    this.#ties = this.#spare + ITEM_BYTES * length;
    this.#heap.integers.set([this.#items, this.#spare, this.#ties], address / 4);
    this.#heap.bytes.fill(0, this.#ties + length, this.#ties + length + READ_AHEAD);
    this.tie(0, length);
    this.#heap.write(this.#spare, keys, 0, length);
    this.#heap.run(makeItems, address, length);
  }

  /** For each place its row, and then its key. The array is good until the next pause. */
  get items(): Int32Array {
    return this.#heap.integers.subarray(this.#items / 4, this.#spare / 4);
  }

  /** Makes one run of a range. */
  tie(start: number, end: number): void {
    const { bytes } = this.#heap;
    bytes.fill(1, this.#ties + start, this.#ties + end);
    bytes[this.#ties + start] = bytes[this.#ties + end] = 0;
  }

  /** Leaves only equal keys tied, and gives those rows new ones. False if no ties are left. */
  moveOnTo(keysByRow: Int32Array): boolean {
    const [heap, { address }, { length }] = [this.#heap, this.#block, this];
    if (heap.run(breakTies, address, length) === 0) return false;
    heap.write(this.#spare, keysByRow, 0, length);
    heap.run(loadKeys, address, length);
    return true;
  }

  sortShort(start: number, end: number): void {
    while (start < end - 1) start = this.#heap.run(sortRuns, this.#block.address, start, end - 1);
  }

  async sortLong(start: number, end: number, checkpoint: Checkpoint): Promise<void> {
    for (; start < end - 1; await checkpoint())
      start = this.#heap.run(sortRuns, this.#block.address, start, Math.min(end - 1, start + SHORT_RANGE));
  }

  /** Marks the places that have no mark yet, and whose key differs from the one before. */
  markChanges(partitionBits: number, changes: Uint8Array): void {
    const [heap, { length }] = [this.#heap, this];
    heap.write(this.#spare, changes, 0, length);
    heap.run(markChanges, this.#block.address, length, partitionBits);
    changes.set(heap.bytes.subarray(this.#spare, this.#spare + length));
  }

  /** The rows in their order. The sorter must not be used afterwards. */
  finish(): Int32Array {
    const rows = new Int32Array(this.length);
    this.#heap.run(listRows, this.#block.address, this.length);
    this.#heap.read(this.#spare, this.length, rows, 0);
    this.#heap.free(this.#block);
    return rows;
  }
}
