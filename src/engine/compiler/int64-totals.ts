import { withRoom } from '../columns/scratch.ts';
import { numberAt } from '../columns/words.ts';
import { exactOf } from '../types/exact.ts';
import type { Exact } from '../types/value.ts';

/**
 * For each group, the sum or the extreme of 64-bit values. A kernel calls `open` and then works on the arrays. It
 * puts a value into `next` to have it as words, with no `bigint` made.
 */
export class Int64Totals {
  readonly next = new BigInt64Array(1);
  /** 1 once a group has had a value. */
  present = new Uint8Array(0);
  extremes = new BigInt64Array(0);
  /** Two doubles for each group, which stand for `high * 2^32 + low`. */
  #sums = new Float64Array(0);
  readonly #words = new Int32Array(this.next.buffer);
  readonly #keepsSums: boolean;
  readonly #overflow: (group: number, value: Exact) => void;

  /** `overflow` takes a sum that is about to be too large for the doubles. */
  constructor(keepsSums: boolean, overflow: (group: number, value: Exact) => void) {
    this.#keepsSums = keepsSums;
    this.#overflow = overflow;
  }

  get bytes(): number {
    return this.present.byteLength + this.extremes.byteLength + this.#sums.byteLength;
  }

  /** Makes room for so many groups. */
  open(groupCount: number): this {
    this.present = withRoom(this.present, groupCount);
    if (this.#keepsSums) this.#sums = withRoom(this.#sums, 2 * groupCount);
    else
      this.extremes = new BigInt64Array(
        withRoom(new Int32Array(this.extremes.buffer), 2 * groupCount).buffer,
      );
    return this;
  }

  asDouble(): number {
    return numberAt(this.#words, 0);
  }

  addTo(group: number): void {
    const sums = this.#sums;
    const high = (sums[2 * group]! += this.#words[1]!);
    const low = (sums[2 * group + 1]! += this.#words[0]! >>> 0);
    this.present[group] = 1;
    if (Math.abs(high) + low >= 2 ** 52) this.#passOn(group);
  }

  /** Hands over each group's value, and forgets it. */
  drain(take: (group: number, value: Exact) => void): void {
    for (let group = 0; group < this.present.length; group++) {
      const value = this.valueOf(group);
      if (value !== null) take(group, value);
    }
    this.present.fill(0);
    this.#sums.fill(0);
  }

  valueOf(group: number): Exact | null {
    if (this.present[group] !== 1) return null;
    if (!this.#keepsSums) return exactOf(this.extremes[group]!);
    return exactOf((BigInt(this.#sums[2 * group]!) << 32n) + BigInt(this.#sums[2 * group + 1]!));
  }

  #passOn(group: number): void {
    this.#overflow(group, this.valueOf(group)!);
    this.#sums.fill(0, 2 * group, 2 * group + 2);
  }
}
