import type { BlockData, CommitOutcome, CommitRequest, Store, StoredWrite, Update } from './store.ts';
import { type TemporaryBlocks, TemporaryMemory } from './temporary-blocks.ts';

/** A store that lasts as long as the program. */
export class MemoryStore implements Store {
  readonly temporary: TemporaryBlocks;
  #revision = 0;
  readonly #records = new Map<string, StoredWrite>();
  readonly #blocks = new Map<string, BlockData>();
  readonly #staged = new Set<string>();
  readonly #listeners = new Set<() => void>();

  constructor(temporary: TemporaryBlocks = new TemporaryMemory()) {
    this.temporary = temporary;
  }

  async changesSince(revision: number): Promise<Update> {
    const complete = revision !== this.#revision;
    return { revision: this.#revision, writes: complete ? [...this.#records.values()] : [], complete };
  }

  async commit({ base, writes, adopted, released }: CommitRequest): Promise<CommitOutcome> {
    if (base !== this.#revision) return 'behind';
    if (!adopted.every((id) => this.#staged.has(id))) return 'blocks-lost';
    const revision = ++this.#revision;
    for (const write of writes) {
      const address = write.collection + write.key;
      if (write.entry) this.#records.set(address, { ...write, revision });
      else this.#records.delete(address);
    }
    for (const id of adopted) this.#staged.delete(id);
    for (const id of released) this.#blocks.delete(id);
    for (const listener of this.#listeners) listener();
    return 'committed';
  }

  async stageBlocks(blocks: ReadonlyMap<string, BlockData>): Promise<void> {
    for (const [id, data] of blocks) {
      this.#blocks.set(id, data);
      this.#staged.add(id);
    }
  }

  async discardBlocks(ids: readonly string[]): Promise<void> {
    for (const id of ids) if (this.#staged.delete(id)) this.#blocks.delete(id);
  }

  async readBlock(id: string): Promise<BlockData | undefined> {
    return this.#blocks.get(id);
  }

  async listBlocks(): Promise<readonly string[]> {
    return [...this.#blocks.keys()].filter((id) => !this.#staged.has(id));
  }

  watch(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  close(): void {}
}
