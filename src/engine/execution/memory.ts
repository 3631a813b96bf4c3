import { MEMORY_BUDGET } from '../metastore/setting-definitions.ts';
import { outOfMemory } from '../types/too-large.ts';

/** One operator's share of the budget. */
export interface Reservation {
  /** Says how many bytes the operator holds now. Throws if that takes the statement past its budget. */
  resize(bytes: number): void;
  grow(bytes: number): void;
  release(): void;
}

/** Counts what a statement's operators hold, so that a query too large fails in words and the tab lives. */
export class Memory {
  readonly #budget: number;
  #used = 0;

  constructor(budget: number) {
    this.#budget = budget;
  }

  /** `purpose` completes "needs more memory to ...". */
  reserve(purpose: string): Reservation {
    let held = 0;
    const resize = (bytes: number): void => {
      this.#used += bytes - held;
      held = bytes;
      if (this.#used <= this.#budget) return;
      throw outOfMemory(
        `It needs more than the budget of ${Math.round(this.#budget / 2 ** 20)} MB to ${purpose}. ` +
          `Select fewer columns, filter the rows first, add a LIMIT, or raise ${MEMORY_BUDGET}.`,
      );
    };
    return {
      resize,
      grow: (bytes) => resize(held + bytes),
      release: () => {
        this.#used -= held;
        held = 0;
      },
    };
  }
}
