import { DiskFullError } from '../../storage/store.ts';
import type { TemporaryBlocks } from '../../storage/temporary-blocks.ts';
import { uniqueId } from '../../storage/unique-id.ts';
import { executionError } from '../../types/error.ts';
import { megabytes } from '../../types/wording.ts';

/** Writes a statement's temporary blocks in groups, one group at a time, while the statement works on. */
export class BlockQueue {
  /** All that has been handed in, whether or not it is still there. */
  totalBytes = 0;
  readonly #blocks: TemporaryBlocks;
  readonly #groupBytes: number;
  #waiting = new Map<string, Uint8Array>();
  #waitingBytes = 0;
  #writing = new Map<string, Uint8Array>();
  #written: Promise<void> = Promise.resolve();
  #failure?: { readonly error: unknown };
  #unwanted: string[] = [];

  constructor(blocks: TemporaryBlocks, groupBytes: number) {
    this.#blocks = blocks;
    this.#groupBytes = groupBytes;
  }

  async write(bytes: Uint8Array): Promise<string> {
    if (this.#waitingBytes >= this.#groupBytes) await this.#writeGroup();
    const id = uniqueId();
    this.#waiting.set(id, bytes);
    this.#waitingBytes += bytes.length;
    this.totalBytes += bytes.length;
    return id;
  }

  async read(id: string): Promise<Uint8Array> {
    const bytes = this.#waiting.get(id) ?? this.#writing.get(id) ?? (await this.#blocks.read(id));
    if (bytes) return bytes;
    throw executionError('the rows that it had spilled were cleared away', {
      explanation: 'This happens when a tab sleeps for a long time. Run the statement again.',
    });
  }

  /** Nobody waits for this, so that Stop is quick. If it fails, the store reclaims the blocks later. */
  discard(ids: readonly string[]): void {
    const isScheduled = this.#unwanted.length > 0;
    for (const id of ids) {
      this.#waitingBytes -= this.#waiting.get(id)?.length ?? 0;
      if (!this.#waiting.delete(id)) this.#unwanted.push(id);
    }
    if (isScheduled || this.#unwanted.length === 0) return;
    void this.#discardAfterWriting().catch(() => {});
  }

  async #discardAfterWriting(): Promise<void> {
    for (let awaited; awaited !== this.#written; ) await (awaited = this.#written);
    await this.#blocks.discard(this.#unwanted.splice(0));
  }

  async #writeGroup(): Promise<void> {
    await this.#written;
    if (this.#failure) throw this.#explained(this.#failure.error);
    // A group that could not be written stays readable here.
    [this.#writing, this.#waiting, this.#waitingBytes] = [this.#waiting, new Map(), 0];
    this.#written = this.#blocks.write(this.#writing).then(
      () => void (this.#writing = new Map()),
      (error: unknown) => void (this.#failure = { error }),
    );
  }

  #explained(error: unknown): unknown {
    if (!(error instanceof DiskFullError)) return error;
    return new DiskFullError(
      `The statement does not fit in its memory budget, and the disk was full once it had spilled ${megabytes(this.totalBytes)}. ` +
        'Nothing was changed, and that space is free again. Make more room, select fewer columns, or filter the rows first.',
    );
  }
}
