import type { BlockData } from './store.ts';

const CAPACITY = 64;

/** The blocks last read: small ones, which many files share, as bytes, and large ones as Blob handles. */
export class BlockCache {
  readonly #blocks = new Map<string, Promise<BlockData | undefined>>();

  get(id: string, load: () => Promise<BlockData | undefined>): Promise<BlockData | undefined> {
    const block = this.#blocks.get(id) ?? load();
    this.#blocks.delete(id);
    this.#blocks.set(id, block);
    if (this.#blocks.size > CAPACITY) this.#blocks.delete(this.#blocks.keys().next().value!);
    return block.catch((error: unknown) => {
      this.#blocks.delete(id);
      throw error;
    });
  }

  /** A handle keeps a deleted block on the disk, so call this whenever blocks may have been deleted. */
  clear(): void {
    this.#blocks.clear();
  }
}
