import { sizeOf } from '../block-data.ts';
import { MemoryStore } from '../memory-store.ts';
import { type BlockData, DiskFullError } from '../store.ts';

/** A store whose blocks, but for those that are still staged, must fit in `capacity` bytes. */
export class SmallDisk extends MemoryStore {
  readonly #capacity: number;

  constructor(capacity: number) {
    super();
    this.#capacity = capacity;
  }

  override async stageBlocks(blocks: ReadonlyMap<string, BlockData>) {
    const stored = await Promise.all((await this.listBlocks()).map((id) => this.readBlock(id)));
    const bytes = [...stored, ...blocks.values()].reduce((sum, data) => sum + sizeOf(data!), 0);
    if (bytes > this.#capacity) throw new DiskFullError();
    return super.stageBlocks(blocks);
  }
}
