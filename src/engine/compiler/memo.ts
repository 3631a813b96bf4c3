import type { Value } from '../types/value.ts';

const FIRST_BITS = 14;
const MOST_BITS = 18;
/** After this many rows, a memo's share of misses decides whether it grows or is switched off. */
const TRIAL_ROWS = 1 << 15;
const CROWDED_SHARE = 0.1;
const USELESS_SHARE = 0.9;
/** Maths on numbers is hardly slower than a look-up that misses the processor's cache. */
const USELESS_SHARE_FOR_MATHS = 0.4;

/**
 * A direct-mapped cache of one expression's results, by numeric keys: a new key evicts whatever had its slot.
 * Kernels read and write the slots themselves.
 */
export class Memo {
  /** `width` numbers for each slot. NaN equals nothing, so it marks a free one. */
  keys = new Float64Array(0);
  answers: Value[] = [];
  /** Turns a hash into a slot. */
  shift = 31;
  misses = 0;
  /** Turns false for good once the keys prove to hardly repeat. */
  isOn = true;
  readonly #width: number;
  readonly #uselessShare: number;
  #mostBits = FIRST_BITS;
  #rows = 0;
  #lists: readonly unknown[] = [];

  constructor(width: number, isMaths: boolean) {
    this.#uselessShare = isMaths ? USELESS_SHARE_FOR_MATHS : USELESS_SHARE;
    this.#width = width;
  }

  /** Prepares the memo for `rows` more rows. Keys may be codes into `lists`, and are valid only for those lists. */
  open(rows: number, ...lists: readonly unknown[]): this {
    if (this.#rows >= TRIAL_ROWS) this.#judge();
    if (!this.isOn) return this;
    this.#rows += rows;
    const held = this.answers.length > 0 ? 32 - this.shift : 0;
    const bits = Math.min(this.#mostBits, Math.max(held, 34 - Math.clz32(this.#rows)));
    if (bits !== held) {
      this.shift = 32 - bits;
      this.keys = new Float64Array(this.#width << bits);
      this.answers = new Array<Value>(1 << bits).fill(null);
    }
    if (bits !== held || lists.some((list, at) => list !== this.#lists[at])) this.keys.fill(Number.NaN);
    this.#lists = lists;
    return this;
  }

  #judge(): void {
    const share = this.misses / this.#rows;
    if (share > this.#uselessShare) this.isOn = false;
    else if (share > CROWDED_SHARE) this.#mostBits = Math.min(MOST_BITS, this.#mostBits + 2);
    this.misses = this.#rows = 0;
  }
}
