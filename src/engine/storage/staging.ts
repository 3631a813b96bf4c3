import { joinData, sizeOf } from './block-data.ts';
import { type BlockData, DiskFullError, type InlineBlock, type Store } from './store.ts';
import { uniqueId } from './unique-id.ts';

/** Some bytes of a block. */
export interface Extent {
  readonly block: string;
  readonly offset: number;
  readonly size: number;
}

/** Small pieces share a block of up to this size, so that a thousand small files are one write and one read. */
export const SHARED_BLOCK_BYTES = 256 << 10;

/** Blocks wait until they weigh this much together. */
const BATCH_BYTES = 4 << 20;

interface WaitingBlock {
  readonly id: string;
  readonly pieces: BlockData[];
  size: number;
}

/** What staging may ask of the repository that its blocks are for. */
interface Owner {
  /** Asked when the disk is full. Tells whether it has freed anything. */
  makeRoom(bytes: number): Promise<boolean>;
  hasAdopted(block: string): boolean;
}

/** Blocks written ahead of the commit that will refer to them. */
export class Staging {
  readonly #store: Store;
  readonly #owner?: Owner;
  readonly #ids: string[] = [];
  #waiting: WaitingBlock[] = [];
  #written: Promise<unknown> = Promise.resolve();

  constructor(store: Store, owner?: Owner) {
    this.#store = store;
    this.#owner = owner;
  }

  /** Owns the data from now on. */
  async add(data: BlockData): Promise<Extent> {
    const size = sizeOf(data);
    let block = this.#waiting.at(-1);
    if (!block || block.size + size > SHARED_BLOCK_BYTES) {
      block = { id: uniqueId(), pieces: [], size: 0 };
      this.#waiting.push(block);
    }
    const extent = { block: block.id, offset: block.size, size };
    block.pieces.push(data);
    block.size += size;
    if (this.#waiting.reduce((sum, waiting) => sum + waiting.size, 0) >= BATCH_BYTES) await this.flush();
    return extent;
  }

  /** Resolves once all that was added so far is in the store. */
  async flush(): Promise<void> {
    if (this.#waiting.length > 0) {
      const blocks = new Map(this.#waiting.map(({ id, pieces }) => [id, joinData(pieces)]));
      this.#waiting = [];
      this.#ids.push(...blocks.keys());
      this.#written = Promise.all([this.#written, this.#stage(blocks)]);
    }
    await this.#written;
  }

  /**
   * If all that waits is one small block, has `commit` store it, and tells whether that was done. On a full disk
   * the block goes on waiting, since `flush` gives up no more of the history than it needs.
   */
  async commitInline(commit: (block: InlineBlock) => Promise<void>): Promise<boolean> {
    const block = this.#inlineBlock();
    if (!block) return false;
    const waiting = this.#waiting.splice(0);
    await this.caughtUp();
    try {
      await commit(block);
      return true;
    } catch (error) {
      if (!(error instanceof DiskFullError)) throw error;
      this.#waiting = waiting;
      return false;
    }
  }

  /** Resolves once the store has taken the batches that are on their way. It starts no new one. */
  async caughtUp(): Promise<void> {
    await this.#written;
  }

  /** Deletes the blocks that no commit has adopted. */
  async release(): Promise<void> {
    const ids = this.#ids.splice(0).filter((id) => !this.#owner?.hasAdopted(id));
    this.#waiting = [];
    if (ids.length === 0) return;
    // A failure here must not hide the outcome of the work; the store reclaims abandoned blocks later.
    await Promise.allSettled([this.#written]);
    await Promise.allSettled([this.#store.discardBlocks(ids)]);
  }

  #inlineBlock(): InlineBlock | undefined {
    if (!this.#store.takesInlineBlocks || this.#waiting.length !== 1) return undefined;
    const { id, pieces, size } = this.#waiting[0]!;
    const bytes = size <= SHARED_BLOCK_BYTES && joinData(pieces);
    return bytes instanceof Uint8Array ? { id, bytes } : undefined;
  }

  async #stage(blocks: ReadonlyMap<string, BlockData>): Promise<void> {
    try {
      await this.#store.stageBlocks(blocks);
    } catch (error) {
      const bytes = [...blocks.values()].reduce((sum, data) => sum + sizeOf(data), 0);
      if (!(error instanceof DiskFullError && (await this.#owner?.makeRoom(bytes)))) throw error;
      await this.#stage(blocks);
    }
  }
}
