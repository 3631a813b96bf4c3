import type { Batch } from '../../columns/batch.ts';
import type { Value } from '../../types/value.ts';
import type { Batches } from '../context.ts';
import { gather } from '../run.ts';
import type { Sorter } from '../sort/sorter.ts';
import { RowOrder } from './row-order.ts';
import type { Holdings } from './space.ts';
import { SpillFile } from './spill-file.ts';

/** The rows of one sorted run that have been read and not yet put out. */
class RunCursor {
  /** The key of the last row read; undefined once the run has no more. */
  lastKey?: readonly Value[];
  readonly #blocks: AsyncIterator<Batch, void>;
  readonly #order: RowOrder;
  readonly #rows: Batch[] = [];
  #blockRows = 0;

  constructor(run: SpillFile, order: RowOrder) {
    this.#blocks = run.drain(1)[Symbol.asyncIterator]();
    this.#order = order;
  }

  get isEmpty(): boolean {
    return this.#rows.length === 0;
  }

  /** Keeps at least half a block at hand, so that a round of the merge takes many rows from every run. */
  async topUp(): Promise<void> {
    if (2 * this.#rows.reduce((sum, { length }) => sum + length, 0) > this.#blockRows) return;
    const { value: batch } = await this.#blocks.next();
    this.lastKey = batch ? this.#order.keyAt(batch, batch.length - 1) : undefined;
    if (!batch) return;
    this.#rows.push(batch);
    this.#blockRows = batch.length;
  }

  /** Takes the rows that come before a key, or all rows if there is none. */
  takeBefore(key: readonly Value[] | undefined, orEqual: boolean): Batch[] {
    const taken: Batch[] = [];
    for (let batch = this.#rows[0]; batch; batch = this.#rows[0]) {
      const count = key ? this.#order.countBefore(batch, key, orEqual) : batch.length;
      if (count > 0) taken.push(batch.slice(0, count));
      if (count < batch.length) {
        this.#rows[0] = batch.slice(count, batch.length);
        break;
      }
      this.#rows.shift();
    }
    return taken;
  }
}

/**
 * Merges in rounds. The least of the last keys read is a bound that no unread row comes before, so the rows up to it
 * are taken from every run and sorted in memory. Rows that tie keep the order of their runs.
 */
async function* mergeAtOnce(runs: readonly SpillFile[], sorter: Sorter, holdings: Holdings): Batches {
  const { blockBytes, options } = holdings.space;
  const order = new RowOrder(sorter);
  const memory = holdings.reserve();
  memory.resize(Math.min(2 * runs.length * blockBytes, options.memory.budget / 4));
  let cursors = runs.map((run) => new RunCursor(run, order));
  while (cursors.length > 0) {
    for (const cursor of cursors) await cursor.topUp();
    cursors = cursors.filter(({ isEmpty }) => !isEmpty);
    let [bound, boundRun]: [readonly Value[] | undefined, number] = [undefined, 0];
    for (const [index, { lastKey }] of cursors.entries())
      if (lastKey && (!bound || order.compare(lastKey, bound) < 0)) [bound, boundRun] = [lastKey, index];
    const taken = cursors
      .map((cursor, index) => cursor.takeBefore(bound, index <= boundRun))
      .filter(({ length }) => length > 0);
    if (taken.length <= 1) yield* taken.flat();
    else {
      const rows = await gather(taken.flat(), sorter.types, options.checkpoint);
      yield (await sorter.sort(rows, options.checkpoint)).batch;
    }
  }
  memory.release();
}

/** The rows of sorted runs in one order. The runs are used up. Too many are first merged into fewer. */
export async function* mergeRuns(
  given: readonly SpillFile[],
  sorter: Sorter,
  holdings: Holdings,
  purpose: string,
): Batches {
  const { mostOpenFiles } = holdings.space;
  const runs = given.filter(({ rowCount }) => rowCount > 0);
  for (let start = 0; runs.length > mostOpenFiles; start = start + 2 < runs.length ? start + 1 : 0) {
    const some = runs.slice(start, start + Math.min(mostOpenFiles, runs.length - mostOpenFiles + 1));
    const merged = new SpillFile(holdings, sorter.types, purpose);
    runs.splice(start, some.length, await merged.fill(mergeAtOnce(some, sorter, holdings)));
  }
  yield* mergeAtOnce(runs, sorter, holdings);
}
