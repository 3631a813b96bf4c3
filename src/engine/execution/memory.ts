import type { Batch } from '../columns/batch.ts';
import { estimateBytes, estimateValuesBytes } from '../columns/size.ts';
import type { Dictionary } from '../columns/vector.ts';
import { MEMORY_BUDGET } from '../metastore/setting-definitions.ts';
import { outOfMemory } from '../types/too-large.ts';
import { megabytes } from '../types/wording.ts';

/** However much the others hold, an operator may hold this share of the budget, so that each makes headway. */
const GUARANTEED_SHARE = 1 / 8;

/** What cannot spill, such as one group's array, may be this large under any budget. */
const LEAST_LIMIT = 16 << 20;

/** Measures batches that are to be held, with the entries of their dictionaries that no earlier batch brought. */
export class BatchMeter {
  /** How many entries of each dictionary have been counted. */
  readonly #counted = new WeakMap<Dictionary, number>();

  measure(batch: Batch): number {
    let bytes = 0;
    for (const vector of batch.columns()) {
      bytes += estimateBytes(vector);
      if (vector.kind !== 'dictionary') continue;
      const { dictionary } = vector;
      const fresh = dictionary.length - (this.#counted.get(dictionary) ?? 0);
      if (fresh > 0) bytes += (estimateValuesBytes(dictionary) * fresh) / dictionary.length;
      this.#counted.set(dictionary, dictionary.length);
    }
    return Math.ceil(bytes);
  }
}

/** What one operator holds. */
export class Reservation {
  readonly #memory: Memory;
  readonly #purpose?: string;
  readonly #meter = new BatchMeter();
  #bytes = 0;

  constructor(memory: Memory, purpose?: string) {
    this.#memory = memory;
    this.#purpose = purpose;
  }

  get bytes(): number {
    return this.#bytes;
  }

  /** The most that it should hold, given what the others hold now. */
  get room(): number {
    const { budget, used } = this.#memory;
    return Math.max(budget * GUARANTEED_SHARE, budget - used + this.#bytes);
  }

  /** Whether its holder should spill. */
  get isOver(): boolean {
    return this.#bytes > this.room;
  }

  resize(bytes: number): void {
    this.#memory.use(bytes - this.#bytes);
    this.#bytes = bytes;
    if (this.#purpose) this.#memory.requireRoom(bytes, this.#purpose);
  }

  grow(bytes: number): void {
    this.resize(this.#bytes + bytes);
  }

  add(batch: Batch, extraBytesPerRow = 0): void {
    this.grow(this.#meter.measure(batch) + batch.length * extraBytesPerRow);
  }

  release(): void {
    this.resize(0);
  }
}

/** Counts what a statement's operators hold, so that they spill in time. */
export class Memory {
  readonly budget: number;
  readonly #onUse?: (used: number) => void;
  #used = 0;

  constructor(budget: number, onUse?: (used: number) => void) {
    this.budget = budget;
    this.#onUse = onUse;
  }

  get used(): number {
    return this.#used;
  }

  use(bytes: number): void {
    this.#used += bytes;
    if (bytes > 0) this.#onUse?.(this.#used);
  }

  /** Refuses one thing that cannot spill and is larger than the budget. `purpose` completes "needs more memory to". */
  requireRoom(bytes: number, purpose: string): void {
    if (bytes <= Math.max(this.budget, LEAST_LIMIT)) return;
    throw outOfMemory(
      `It needs more than the budget of ${megabytes(this.budget)} to ${purpose}, which cannot spill to the disk. ` +
        `Filter the rows first, or raise ${MEMORY_BUDGET}.`,
    );
  }
}
