import type { Fold } from '../../functions/definition.ts';
import type { Value } from '../../types/value.ts';

/**
 * An aggregate over a frame that only moves forward, in constant time a row for any `Fold`, `min` included.
 * The frame is a queue made of two stacks: new rows are added to one state, and when a row must leave, that state's
 * rows are folded again from the back, keeping the state of every suffix.
 */
export class SlidingFold {
  readonly #fold: Fold;
  readonly #add: (state: unknown, row: number) => unknown;
  /** The state of rows `#start` to `#middle` is last; that of the one row before `#middle` is first. */
  #suffixes: unknown[] = [];
  #newer: unknown;
  #start = 0;
  #middle = 0;
  #end = 0;

  constructor(fold: Fold, add: (state: unknown, row: number) => unknown) {
    this.#fold = fold;
    this.#add = add;
    this.#newer = fold.start();
  }

  /** The result for rows `start` to `end`. */
  over(start: number, end: number): Value {
    const fold = this.#fold;
    if (start >= this.#end && start > this.#start) this.#restart(start);
    else if (start > this.#middle) this.#refold(start);
    for (; this.#start < start; this.#start++) this.#suffixes.pop();
    for (; this.#end < end; this.#end++) this.#newer = this.#add(this.#newer, this.#end);
    if (this.#suffixes.length === 0) return fold.result(this.#newer);
    const older = fold.merge(fold.start(), this.#suffixes[this.#suffixes.length - 1]);
    return fold.result(fold.merge(older, this.#newer));
  }

  #restart(start: number): void {
    this.#suffixes = [];
    this.#newer = this.#fold.start();
    this.#start = this.#middle = this.#end = start;
  }

  #refold(start: number): void {
    const fold = this.#fold;
    const suffixes: unknown[] = [];
    for (let row = this.#end - 1; row >= start; row--) {
      const own = this.#add(fold.start(), row);
      suffixes.push(suffixes.length > 0 ? fold.merge(own, suffixes[suffixes.length - 1]) : own);
    }
    this.#suffixes = suffixes;
    this.#newer = fold.start();
    this.#start = start;
    this.#middle = this.#end;
  }
}
