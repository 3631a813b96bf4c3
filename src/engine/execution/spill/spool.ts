import type { Batch } from '../../columns/batch.ts';
import type { HiveType } from '../../types/type.ts';
import type { Batches } from '../context.ts';
import type { Reservation } from '../memory.ts';
import type { Holdings } from './space.ts';
import { SpillFile } from './spill-file.ts';

/** Rows to be read later, any number of times. They stay in memory if they all fit, and else all go to a file. */
export class Spool {
  readonly #memory: Reservation;
  readonly #file: SpillFile;
  readonly #held: Batch[] = [];

  constructor(holdings: Holdings, types: readonly HiveType[], purpose: string) {
    this.#memory = holdings.reserve();
    this.#file = new SpillFile(holdings, types, purpose);
  }

  async fill(batches: Batches): Promise<this> {
    for await (const batch of batches) {
      this.#held.push(batch);
      this.#memory.add(batch);
      if (this.#file.rowCount === 0 && !this.#memory.isOver) continue;
      for (const held of this.#held.splice(0)) await this.#file.append(held);
      this.#memory.release();
    }
    await this.#file.finish();
    return this;
  }

  async *read(): Batches {
    yield* this.#held;
    yield* this.#file.read();
  }
}
