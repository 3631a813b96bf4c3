import type { Value } from '../types/value.ts';

const FIRST_BITS = 14;
const MOST_BITS = 18;
/** A memo is judged by its share of misses among this many rows. */
const TRIAL_ROWS = 1 << 15;
const CROWDED_SHARE = 0.1;
const USELESS_SHARE = 0.9;

/**
 * The answers that one expression gave lately, by the numbers that it was given. Each key has one slot, which it takes
 * from whatever was there. Kernels read and write the slots themselves: see `emit/remember.ts`.
 */
export class Memo {
  /** `width` numbers for each slot. NaN equals nothing, so it marks a free one. */
  keys = new Float64Array(0);
  answers: Value[] = [];
  /** Turns a hash into a slot. */
  shift = 31;
  misses = 0;
  /** False for good, once the values have shown that they hardly repeat. */
  isOn = true;
  readonly #width: number;
  #mostBits = FIRST_BITS;
  #rows = 0;
  #lists: readonly unknown[] = [];

  constructor(width: number) {
    this.#width = width;
  }

  /** Gets ready for more rows. Some keys are places in `lists`, and mean nothing with other lists. */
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
    if (share > USELESS_SHARE) this.isOn = false;
    else if (share > CROWDED_SHARE) this.#mostBits = Math.min(MOST_BITS, this.#mostBits + 2);
    this.misses = this.#rows = 0;
  }
}
