import type { Batch } from '../../columns/batch.ts';
import { firstRows } from '../../columns/byte-index.ts';
import { type NumericVector, numericVector, valueAt, type Vector } from '../../columns/vector.ts';
import { ascending } from '../../plan/build.ts';
import { newColumn } from '../../plan/columns.ts';
import type { Column } from '../../plan/expression.ts';
import type { SortKey } from '../../plan/plan.ts';
import { INT } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { BatchSizer } from '../batch-sizer.ts';
import type { Batches } from '../context.ts';
import { KeyIndex } from '../keys/key-index.ts';
import type { Reservation } from '../memory.ts';
import { batchBytes } from '../run.ts';
import { Sorter } from '../sort/sorter.ts';
import type { Holdings, SpillSpace } from '../spill/space.ts';
import { SpillingSort } from '../spill/spilling-sort.ts';
import type { StagedFile } from './staged-file.ts';

/** What a writer of a binary format may gather before it writes a group of rows. */
const WRITER_BYTES = 4 << 20;

/** Which rows go to which file. A batch has the `stored` columns, then the `keys`. */
export interface Routing {
  readonly stored: readonly Column[];
  /** The columns that choose a row's file: dynamic partition values, and the bucket number. */
  readonly keys: readonly Column[];
  /** The order within each file; with none, rows stay in the order they came. */
  readonly sortBy: readonly SortKey[];
  /** Asked once for each key. Several keys may share a file. */
  fileFor(key: readonly Value[]): Promise<StagedFile>;
}

/** Numbers the files in the order in which rows first go to them. */
class Router {
  readonly files: StagedFile[] = [];
  readonly #routing: Routing;
  readonly #index: KeyIndex;
  readonly #numbers = new Map<StagedFile, number>();
  readonly #fileOfKey: number[] = [];

  constructor(routing: Routing) {
    this.#routing = routing;
    this.#index = new KeyIndex(routing.keys.map(({ type }) => type));
  }

  async route(batch: Batch): Promise<Int32Array> {
    const { stored, keys } = this.#routing;
    const vectors = keys.map((_, key) => batch.column(stored.length + key));
    const ids = this.#index.insert(vectors, batch.length);
    for (const row of firstRows(ids, this.#fileOfKey.length, this.#index.size)) await this.#add(vectors, row);
    const numbers = new Int32Array(batch.length);
    for (let row = 0; row < numbers.length; row++) numbers[row] = this.#fileOfKey[ids[row]!]!;
    return numbers;
  }

  async #add(keys: readonly Vector[], row: number): Promise<void> {
    const file = await this.#routing.fileFor(keys.map((key) => valueAt(key, row)));
    if (!this.#numbers.has(file)) this.#numbers.set(file, this.files.push(file) - 1);
    this.#fileOfKey.push(this.#numbers.get(file)!);
  }
}

function endOfRun(numbers: ArrayLike<number>, start: number, length: number): number {
  let end = start + 1;
  while (end < length && numbers[end] === numbers[start]) end++;
  return end;
}

/** Writes to any number of open files. What they gather counts against the budget, and is flushed when it is over. */
class OpenFiles {
  readonly #files = new Set<StagedFile>();
  readonly #memory: Reservation;
  readonly #sizer: BatchSizer;
  readonly #space: SpillSpace;

  constructor(holdings: Holdings, clock: () => number) {
    this.#memory = holdings.reserve();
    this.#space = holdings.space;
    this.#sizer = new BatchSizer({ checkpoint: holdings.space.options.checkpoint, clock });
  }

  async write(file: StagedFile, rows: Batch): Promise<void> {
    const { options, partBytes } = this.#space;
    const memory = this.#memory;
    this.#files.add(file);
    for (const batch of rows.split(options.batchSize)) {
      for await (const [start, end] of this.#sizer.ranges(batch.length))
        await file.write(batch.slice(start, end));
      memory.resize(Math.min(memory.bytes + batchBytes(batch), this.#files.size * WRITER_BYTES));
    }
    if (this.#files.size === 1 || memory.bytes < Math.max(WRITER_BYTES, Math.min(memory.room, partBytes)))
      return;
    for (const each of this.#files) {
      await each.flush();
      await options.checkpoint();
    }
    this.#files.clear();
    memory.release();
  }

  async close(file: StagedFile): Promise<void> {
    this.#files.delete(file);
    await file.close();
  }
}

/**
 * Writes each row to its file. A batch that is all for one unsorted file is written at once. From the first that is
 * not, rows are sorted by file, so that each file is then written whole and closed.
 */
export async function spreadRows(
  batches: Batches,
  routing: Routing,
  statement: Holdings,
  clock: () => number,
): Promise<void> {
  const { stored, sortBy } = routing;
  const holdings = statement.nested();
  const router = new Router(routing);
  const fileNumber = newColumn('file', INT);
  const sorter = new Sorter([ascending(fileNumber), ...sortBy], [...stored, fileNumber]);
  const positions = stored.map((_, position) => position);
  const waiting = new SpillingSort(sorter, holdings, 'sort its rows by file');
  const files = new OpenFiles(holdings, clock);
  let isSorting = sortBy.length > 0;
  for await (const batch of batches) {
    const numbers = await router.route(batch);
    isSorting ||= endOfRun(numbers, 0, batch.length) < batch.length;
    if (isSorting) await waiting.add(batch.project([...positions, numericVector(numbers)]));
    else await files.write(router.files[numbers[0]!]!, batch.project(positions));
  }
  let current: StagedFile | undefined;
  for await (const batch of waiting.sorted()) {
    const numbers = (batch.column(stored.length) as NumericVector).values;
    for (let start = 0, end = 0; start < batch.length; start = end) {
      end = endOfRun(numbers, start, batch.length);
      const file = router.files[numbers[start]!]!;
      if (current && file !== current) await files.close(current);
      await files.write((current = file), batch.project(positions).slice(start, end));
    }
  }
  holdings.release();
}
