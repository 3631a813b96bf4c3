import type { BlockData } from './store.ts';

const MAX_BLOCKS = 64;
const MAX_BYTES = 64 << 20;

interface CachedBlock {
  readonly data: Promise<BlockData | undefined>;
  /** What it holds in memory, once it is loaded. A Blob is only a handle. */
  bytes: number;
}

/** The blocks last read, as bytes or as Blob handles. */
export class BlockCache {
  readonly #blocks = new Map<string, CachedBlock>();

  async get(id: string, load: () => Promise<BlockData | undefined>): Promise<BlockData | undefined> {
    const block = this.#blocks.get(id) ?? { data: load(), bytes: 0 };
    this.#blocks.delete(id);
    this.#blocks.set(id, block);
    if (this.#blocks.size > MAX_BLOCKS) this.#evictOldest();
    const data = await block.data.catch((error: unknown) => {
      this.#blocks.delete(id);
      throw error;
    });
    if (data instanceof Uint8Array && block.bytes === 0) {
      block.bytes = data.length;
      while (this.#blocks.size > 1 && this.#heldBytes() > MAX_BYTES) this.#evictOldest();
    }
    return data;
  }

  /** A handle keeps a deleted block on the disk, so call this whenever blocks may have been deleted. */
  clear(): void {
    this.#blocks.clear();
  }

  #heldBytes(): number {
    return [...this.#blocks.values()].reduce((sum, { bytes }) => sum + bytes, 0);
  }

  #evictOldest(): void {
    this.#blocks.delete(this.#blocks.keys().next().value!);
  }
}
