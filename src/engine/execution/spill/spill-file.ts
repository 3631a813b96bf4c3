import { decodeBatch, encodeBatch } from '../../columns/batch-codec.ts';
import type { Batch } from '../../columns/batch.ts';
import { concatenateBatches } from '../../columns/concatenate.ts';
import { estimateBytes, estimateValuesBytes } from '../../columns/size.ts';
import type { Vector } from '../../columns/vector.ts';
import type { HiveType } from '../../types/type.ts';
import type { Batches } from '../context.ts';
import type { Holdings, SpillSpace } from './space.ts';

/** About what a vector fills in a block, which holds the dictionary entries that it uses. */
function encodedBytes(vector: Vector): number {
  if (vector.kind !== 'dictionary') return estimateBytes(vector);
  const { dictionary, codes } = vector;
  return codes.byteLength + estimateValuesBytes(dictionary) * Math.min(1, codes.length / dictionary.length);
}

/** Rows in temporary blocks. They are appended, the file is finished, and then they are read in the same order. */
export class SpillFile {
  rowCount = 0;
  /** The size of its blocks, which is also about what the rows take in memory. */
  bytes = 0;
  readonly #space: SpillSpace;
  readonly #types: readonly HiveType[];
  readonly #purpose: string;
  #blocks: string[] = [];
  /** How many rows there are up to the end of each block. */
  readonly #ends: number[] = [];
  #waiting: Batch[] = [];
  #waitingRows = 0;
  #waitingBytes = 0;

  /** `purpose` completes "spilling to ...". */
  constructor(holdings: Holdings, types: readonly HiveType[], purpose: string) {
    this.#space = holdings.space;
    this.#types = types;
    this.#purpose = purpose;
    holdings.own(this);
  }

  get blockCount(): number {
    return this.#blocks.length;
  }

  async append(whole: Batch): Promise<void> {
    const { blockBytes, options } = this.#space;
    for (const batch of whole.split(options.batchSize)) {
      this.#waiting.push(batch);
      this.#waitingRows += batch.length;
      for (const vector of batch.columns()) this.#waitingBytes += encodedBytes(vector);
      this.rowCount += batch.length;
      if (this.#waitingBytes >= blockBytes || this.#waitingRows >= options.batchSize) await this.finish();
    }
  }

  /** Appends all the batches, and finishes the file. */
  async fill(batches: Batches | Iterable<Batch>): Promise<this> {
    for await (const batch of batches) await this.append(batch);
    await this.finish();
    return this;
  }

  /** Writes the rows that still wait to fill a block. */
  async finish(): Promise<void> {
    if (this.#waitingRows === 0) return;
    const { blockBytes, options, queue } = this.#space;
    const rows = concatenateBatches(this.#types, this.#waiting);
    const count = Math.max(1, Math.round(this.#waitingBytes / blockBytes));
    [this.#waiting, this.#waitingRows, this.#waitingBytes] = [[], 0, 0];
    for (const part of rows.split(Math.ceil(rows.length / count))) {
      const bytes = encodeBatch(part);
      this.bytes += bytes.length;
      this.#blocks.push(await queue.write(bytes));
      this.#ends.push((this.#ends.at(-1) ?? 0) + part.length);
      options.onSpill?.(this.#purpose, queue.totalBytes);
      await options.checkpoint();
    }
  }

  async readBlock(index: number): Promise<Batch> {
    return decodeBatch(await this.#space.queue.read(this.#blocks[index] ?? ''));
  }

  /** The rows `start` to `end`. It never pauses for the statement, so it also serves after that has ended. */
  async *readRows(start: number, end: number): Batches {
    for (const [index, last] of this.#ends.entries()) {
      const first = this.#ends[index - 1] ?? 0;
      if (Math.max(first, start) < Math.min(last, end))
        yield (await this.readBlock(index)).slice(Math.max(0, start - first), end - first);
    }
  }

  /** The blocks `start` to `end`. Each is fetched while the one before is worked on. */
  async *read(start = 0, end = Infinity): Batches {
    end = Math.min(end, this.#blocks.length);
    let next: Promise<Batch> | undefined;
    for (let index = start; index < end; index++) {
      const batch = await (next ?? this.readBlock(index));
      next = index + 1 < end ? this.readBlock(index + 1) : undefined;
      // A reader that stops early never looks at the block that was fetched ahead.
      next?.catch(() => {});
      await this.#space.options.checkpoint();
      yield batch;
    }
  }

  /** Reads the rows for the last time. */
  async *drain(): Batches {
    yield* this.read();
    this.release();
  }

  release(): void {
    this.#space.queue.discard(this.#blocks);
    [this.#blocks, this.#waiting] = [[], []];
  }
}
