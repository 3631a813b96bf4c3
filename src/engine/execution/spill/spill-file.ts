import { decodeBatch, encodeBatch } from '../../columns/batch-codec.ts';
import type { Batch } from '../../columns/batch.ts';
import { concatenateBatches } from '../../columns/concatenate.ts';
import { estimateBytes, estimateValuesBytes } from '../../columns/size.ts';
import type { Vector } from '../../columns/vector.ts';
import type { HiveType } from '../../types/type.ts';
import type { Batches } from '../context.ts';
import type { Holdings, SpillSpace } from './space.ts';

/** In a browser each block is a round trip to another process, so several are asked for at once. */
const BLOCKS_AHEAD = 8;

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
    return decodeBatch(await this.#fetch(index));
  }

  /** The rows `start` to `end`. It never pauses for the statement, so it also serves after that has ended. */
  async *readRows(start: number, end: number): Batches {
    for (const [index, last] of this.#ends.entries()) {
      const first = this.#ends[index - 1] ?? 0;
      if (Math.max(first, start) < Math.min(last, end))
        yield (await this.readBlock(index)).slice(Math.max(0, start - first), end - first);
    }
  }

  /** The blocks `start` to `end`. While one is worked on, up to `ahead` more are fetched. */
  async *read(start = 0, end = Infinity, ahead = BLOCKS_AHEAD): Batches {
    end = Math.min(end, this.#blocks.length);
    const fetched: Promise<Uint8Array>[] = [];
    for (let index = start, next = start; index < end; index++) {
      for (; next < end && next <= index + ahead; next++) {
        fetched.push(this.#fetch(next));
        // A reader that stops early never looks at the blocks that were fetched ahead.
        fetched.at(-1)!.catch(() => {});
      }
      const batch = decodeBatch(await fetched.shift()!);
      await this.#space.options.checkpoint();
      yield batch;
    }
  }

  /** Reads the rows for the last time. */
  async *drain(ahead?: number): Batches {
    yield* this.read(0, Infinity, ahead);
    this.release();
  }

  release(): void {
    this.#space.queue.discard(this.#blocks);
    [this.#blocks, this.#waiting] = [[], []];
  }

  /** A block that has been released has no id, and is reported as cleared away. */
  #fetch(index: number): Promise<Uint8Array> {
    return this.#space.queue.read(this.#blocks[index] ?? '');
  }
}
