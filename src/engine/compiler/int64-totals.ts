import { withRoom } from '../columns/scratch.ts';
import { numberAt, WORD_RANGE } from '../columns/words.ts';
import { exactOf } from '../types/exact.ts';
import type { Exact } from '../types/value.ts';

/** Cells for each group: the high part, the low part, and 1 once the group has had a value. */
const WIDTH = 3;

/**
 * For each group, the sum or the extreme of 64-bit values, as two doubles that stand for `high * 2^32 + low`.
 * A kernel puts each value into `next`, which turns it into words with no `bigint` made.
 */
export class Int64Totals {
  readonly next = new BigInt64Array(1);
  readonly #words = new Int32Array(this.next.buffer);
  readonly #overflow: (group: number, value: Exact) => void;
  #cells = new Float64Array(0);

  /** `overflow` takes a sum that is about to be too large for the doubles. */
  constructor(overflow: (group: number, value: Exact) => void) {
    this.#overflow = overflow;
  }

  get bytes(): number {
    return this.#cells.byteLength;
  }

  asDouble(): number {
    return numberAt(this.#words, 0);
  }

  addTo(group: number): void {
    const at = this.#cellsOf(group);
    const cells = this.#cells;
    const high = (cells[at]! += this.#words[1]!);
    const low = (cells[at + 1]! += this.#words[0]! >>> 0);
    cells[at + 2] = 1;
    if (Math.abs(high) + low < 2 ** 52) return;
    this.#overflow(group, this.valueOf(group)!);
    cells.fill(0, at, at + WIDTH);
  }

  /** Keeps the greater of `next` and the group's value for a `direction` of 1, and the lesser for -1. */
  keepIfBeyond(group: number, direction: number): void {
    const at = this.#cellsOf(group);
    const cells = this.#cells;
    const high = this.#words[1]!;
    const low = this.#words[0]! >>> 0;
    const difference = (high - cells[at]!) * WORD_RANGE + (low - cells[at + 1]!);
    if (cells[at + 2] === 1 && difference * direction <= 0) return;
    cells[at] = high;
    cells[at + 1] = low;
    cells[at + 2] = 1;
  }

  valueOf(group: number): Exact | null {
    const at = group * WIDTH;
    if (this.#cells[at + 2] !== 1) return null;
    return exactOf((BigInt(this.#cells[at]!) << 32n) + BigInt(this.#cells[at + 1]!));
  }

  #cellsOf(group: number): number {
    const at = group * WIDTH;
    if (at >= this.#cells.length - WIDTH) this.#cells = withRoom(this.#cells, at + 2 * WIDTH);
    return at;
  }
}
