import type { BlockData, Store } from './store.ts';
import { uniqueId } from './unique-id.ts';

export interface Block {
  readonly id: string;
  readonly size: number;
}

/** Small blocks wait until they weigh this much together, so that a thousand small files are one write. */
const BATCH_BYTES = 4 << 20;

/** Blocks written ahead of the commit that will refer to them. */
export class Staging {
  readonly #store: Store;
  readonly #ids: string[] = [];
  #waiting = new Map<string, BlockData>();
  #waitingBytes = 0;
  #written: Promise<unknown> = Promise.resolve();

  constructor(store: Store) {
    this.#store = store;
  }

  /** Owns the data from now on. */
  async add(data: BlockData): Promise<Block> {
    const block = { id: uniqueId(), size: data instanceof Uint8Array ? data.length : data.size };
    this.#waiting.set(block.id, data);
    this.#waitingBytes += block.size;
    if (this.#waitingBytes >= BATCH_BYTES) await this.flush();
    return block;
  }

  /** Resolves once every block added so far is in the store. */
  async flush(): Promise<void> {
    if (this.#waiting.size > 0) {
      for (const id of this.#waiting.keys()) this.#ids.push(id);
      this.#written = Promise.all([this.#written, this.#store.stageBlocks(this.#waiting)]);
      this.#waiting = new Map();
      this.#waitingBytes = 0;
    }
    await this.#written;
  }

  /** Deletes the blocks that no commit has adopted. */
  async release(): Promise<void> {
    const ids = this.#ids.splice(0);
    this.#waiting.clear();
    if (ids.length === 0) return;
    // A failure here must not hide the outcome of the work; the store reclaims abandoned blocks later.
    await Promise.allSettled([this.#written]);
    await Promise.allSettled([this.#store.discardBlocks(ids)]);
  }
}
