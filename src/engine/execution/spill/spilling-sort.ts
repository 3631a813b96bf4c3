import type { Batch } from '../../columns/batch.ts';
import type { Batches } from '../context.ts';
import type { Reservation } from '../memory.ts';
import { gather } from '../run.ts';
import { MOST_SORTED_ROWS } from '../sort/range-sorter.ts';
import type { Partitioning, Sorted, Sorter } from '../sort/sorter.ts';
import { mergeRuns } from './merge-runs.ts';
import type { Holdings } from './space.ts';
import { SpillFile } from './spill-file.ts';

/** A stable sort of any number of rows: in memory while they fit, and else as sorted runs that are then merged. */
export class SpillingSort {
  readonly #sorter: Sorter;
  readonly #holdings: Holdings;
  readonly #purpose: string;
  readonly #extraBytesPerRow: number;
  readonly #memory: Reservation;
  readonly #held: { readonly batch: Batch; readonly bytes: number }[] = [];
  readonly #runs: SpillFile[] = [];
  #heldRows = 0;

  /** `extraBytesPerRow` is what the caller will need beside the rows, if it gets them all at once. */
  constructor(sorter: Sorter, holdings: Holdings, purpose: string, extraBytesPerRow = 0) {
    this.#sorter = sorter;
    this.#holdings = holdings;
    this.#purpose = purpose;
    this.#extraBytesPerRow = extraBytesPerRow;
    this.#memory = holdings.reserve();
  }

  get hasSpilled(): boolean {
    return this.#runs.length > 0;
  }

  /** The batch has its keys. */
  async add(batch: Batch): Promise<void> {
    const memory = this.#memory;
    const before = memory.bytes;
    memory.add(batch, this.#sorter.bytesPerRow + (this.hasSpilled ? 0 : this.#extraBytesPerRow));
    this.#held.push({ batch, bytes: memory.bytes - before });
    this.#heldRows += batch.length;
    const isFull = memory.isOver || this.#heldRows > MOST_SORTED_ROWS;
    if (isFull || (this.hasSpilled && memory.bytes >= this.#holdings.space.partBytes))
      await this.#writeRuns();
  }

  /** The batches have only the sorter's input columns. */
  async addAll(batches: Batches): Promise<this> {
    for await (const batch of batches) await this.add(this.#sorter.addKeys(batch));
    return this;
  }

  /** All rows at once, for a sort that has not spilled. */
  sortHeld(partitioning?: Partitioning): Promise<Sorted> {
    return this.#sortFirst(this.#held.length, partitioning);
  }

  /** The rows in order, with their keys, in batches of any size. */
  async *sorted(): Batches {
    if (this.hasSpilled) {
      await this.#writeRuns();
      yield* mergeRuns(this.#runs, this.#sorter, this.#holdings, this.#purpose);
    } else if (this.#held.length > 0) yield (await this.sortHeld()).batch;
    this.#memory.release();
  }

  /** A sort copies its rows, so those that fill the budget are sorted a part at a time. */
  async #writeRuns(): Promise<void> {
    while (this.#held.length > 0) {
      let [count, bytes] = [0, 0];
      while (count < this.#held.length && bytes <= this.#holdings.space.partBytes)
        bytes += this.#held[count++]!.bytes;
      const run = new SpillFile(this.#holdings, this.#sorter.types, this.#purpose);
      this.#runs.push(await run.fill([(await this.#sortFirst(count)).batch]));
    }
    this.#heldRows = 0;
    this.#memory.release();
  }

  async #sortFirst(count: number, partitioning?: Partitioning): Promise<Sorted> {
    const { checkpoint } = this.#holdings.space.options;
    const rows = gather(
      this.#held.splice(0, count).map(({ batch }) => batch),
      this.#sorter.types,
      checkpoint,
    );
    return this.#sorter.sort(await rows, checkpoint, partitioning);
  }
}
