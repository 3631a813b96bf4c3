import type { Checkpoint } from '../context.ts';

/** With more buckets than this, the places being written no longer fit in the processor's cache. */
const MAX_DIGIT_BITS = 13;
const MOST_INSERTED = 32;

/** A range of up to this many rows is sorted without a pause. */
export const SHORT_RANGE = 1 << 16;

/** Rows with their keys, in the order reached so far. */
interface Arrangement {
  readonly keys: Int32Array;
  readonly rows: Int32Array;
}

function insertionSort({ keys, rows }: Arrangement, start: number, end: number): void {
  for (let next = start + 1; next < end; next++) {
    const key = keys[next]!;
    const row = rows[next]!;
    let at = next;
    for (; at > start && keys[at - 1]! >>> 0 > key >>> 0; at--) {
      keys[at] = keys[at - 1]!;
      rows[at] = rows[at - 1]!;
    }
    keys[at] = key;
    rows[at] = row;
  }
}

/** The bits in which some keys differ; none if the keys are in order already. */
function unsortedBits(keys: Int32Array, start: number, end: number): number {
  let bits = 0;
  let falls = 0;
  for (let at = start + 1; at < end; at++) {
    bits |= keys[at]! ^ keys[at - 1]!;
    falls |= Number(keys[at - 1]! >>> 0 > keys[at]! >>> 0);
  }
  return bits & -falls;
}

/** One pass of a radix sort, by the digit `(key >>> shift) & mask`. */
function scatter(
  { keys, rows }: Arrangement,
  { keys: newKeys, rows: newRows }: Arrangement,
  start: number,
  end: number,
  shift: number,
  mask: number,
): void {
  for (let digit = 0; digit <= mask; digit++) places[digit] = 0;
  for (let at = start; at < end; at++) places[(keys[at]! >>> shift) & mask]!++;
  for (let digit = 0, total = start; digit <= mask; digit++) {
    const count = places[digit]!;
    places[digit] = total;
    total += count;
  }
  for (let at = start; at < end; at++) {
    const key = keys[at]!;
    const place = places[(key >>> shift) & mask]!++;
    newRows[place] = rows[at]!;
    newKeys[place] = key;
  }
}

const places = new Int32Array(1 << MAX_DIGIT_BITS);

/** Sorts ranges of `rows` by the unsigned `keys` beside them, in place. Ties keep their order. */
export class RangeSorter implements Arrangement {
  readonly keys: Int32Array;
  readonly rows: Int32Array;
  #spare: Arrangement | undefined;

  constructor(rows: Int32Array) {
    this.rows = rows;
    this.keys = new Int32Array(rows.length);
  }

  sortShort(start: number, end: number): void {
    if (end - start <= MOST_INSERTED) return insertionSort(this, start, end);
    const passes = this.#passes(start, end);
    while (!passes.next().done);
  }

  async sortLong(start: number, end: number, checkpoint: Checkpoint): Promise<void> {
    for (const _ of this.#passes(start, end)) await checkpoint();
  }

  /** A radix sort from the least significant digit, which yields after each pass. */
  *#passes(start: number, end: number): Generator<void> {
    const unsorted = unsortedBits(this.keys, start, end);
    if (unsorted === 0) return;
    const [lowest, highest] = [31 - Math.clz32(unsorted & -unsorted), 32 - Math.clz32(unsorted)];
    const widest = Math.min(MAX_DIGIT_BITS, 32 - Math.clz32(end - start));
    const digitBits = Math.ceil((highest - lowest) / Math.ceil((highest - lowest) / widest));
    const own = { keys: this.keys, rows: this.rows };
    this.#spare ??= { keys: new Int32Array(own.keys.length), rows: new Int32Array(own.rows.length) };
    let [from, to]: [Arrangement, Arrangement] = [own, this.#spare];
    for (let shift = lowest; shift < highest; shift += digitBits) {
      scatter(from, to, start, end, shift, (1 << digitBits) - 1);
      [from, to] = [to, from];
      yield;
    }
    if (from === own) return;
    own.keys.set(from.keys.subarray(start, end), start);
    own.rows.set(from.rows.subarray(start, end), start);
  }
}
