import { outOfMemory } from '../types/too-large.ts';
import { megabytes } from '../types/wording.ts';

/**
 * Blocks that no commit will ever adopt, for rows that do not fit in memory. They need not survive a crash, and a
 * store reclaims those of a process that has gone.
 */
export interface TemporaryBlocks {
  /** Owns the bytes from now on. If it fails, the caller still discards the blocks. */
  write(blocks: ReadonlyMap<string, Uint8Array>): Promise<void>;
  /** The bytes must not be changed. */
  read(id: string): Promise<Uint8Array | undefined>;
  /** An id that is not there is ignored. */
  discard(ids: readonly string[]): Promise<void>;
}

/** For a workspace that has no disk. Encoded rows are compact, and lie outside the JavaScript heap. */
export class TemporaryMemory implements TemporaryBlocks {
  readonly #capacity: number;
  readonly #blocks = new Map<string, Uint8Array>();
  #bytes = 0;

  constructor(capacity: number = 4 * 2 ** 30) {
    this.#capacity = capacity;
  }

  get bytes(): number {
    return this.#bytes;
  }

  async write(blocks: ReadonlyMap<string, Uint8Array>): Promise<void> {
    for (const [id, bytes] of blocks) {
      this.#blocks.set(id, bytes);
      this.#bytes += bytes.length;
    }
    if (this.#bytes <= this.#capacity) return;
    throw outOfMemory(
      `This workspace has no disk, and keeps at most ${megabytes(this.#capacity)} of spilled rows. ` +
        'Select fewer columns, filter the rows first, or add a LIMIT.',
    );
  }

  async read(id: string): Promise<Uint8Array | undefined> {
    return this.#blocks.get(id);
  }

  async discard(ids: readonly string[]): Promise<void> {
    for (const id of ids) {
      this.#bytes -= this.#blocks.get(id)?.length ?? 0;
      this.#blocks.delete(id);
    }
  }
}
