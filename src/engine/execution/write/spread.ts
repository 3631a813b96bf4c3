import type { Batch } from '../../columns/batch.ts';
import { firstRows } from '../../columns/byte-index.ts';
import { concatenateBatches } from '../../columns/concatenate.ts';
import { numericVector, valueAt, type Vector } from '../../columns/vector.ts';
import { ascending } from '../../plan/build.ts';
import { newColumn } from '../../plan/columns.ts';
import type { Column } from '../../plan/expression.ts';
import type { SortKey } from '../../plan/plan.ts';
import { INT } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { BatchSizer } from '../batch-sizer.ts';
import type { Batches, ExecutionContext } from '../context.ts';
import { KeyIndex } from '../keys/key-index.ts';
import { Memory } from '../memory.ts';
import { batchBytes } from '../run.ts';
import { Sorter } from '../sort/sorter.ts';
import type { StagedFile } from './staged-file.ts';

/** Rows bound for many files wait until they fill this share of the memory budget, so that each file gets long runs. */
const WAITING_SHARE = 1 / 8;

/** Open files buffer rows too. With many files, all are flushed each time they are given this share of the budget. */
const GATHERED_SHARE = 1 / 4;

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

/** Writes each row to its file. Only sorted files make it hold all the rows. */
export async function spreadRows(
  batches: Batches,
  routing: Routing,
  {
    batchSize,
    checkpoint,
    clock,
    memoryBudget,
  }: Pick<ExecutionContext, 'batchSize' | 'checkpoint' | 'clock' | 'memoryBudget'>,
): Promise<void> {
  const { stored, sortBy } = routing;
  const router = new Router(routing);
  const fileNumber = newColumn('file', INT);
  const sorter = new Sorter([ascending(fileNumber), ...sortBy], [...stored, fileNumber]);
  const positions = stored.map((_, position) => position);
  const memory = new Memory(memoryBudget).reserve('sort the rows of its buckets');
  const sizer = new BatchSizer({ checkpoint, clock });
  let waiting: Batch[] = [];
  let waitingBytes = 0;
  let gatheredBytes = 0;

  async function write(file: StagedFile, batch: Batch): Promise<void> {
    for await (const [start, end] of sizer.ranges(batch.length)) await file.write(batch.slice(start, end));
    if (router.files.length === 1 || (gatheredBytes += batchBytes(batch)) < memoryBudget * GATHERED_SHARE)
      return;
    gatheredBytes = 0;
    for (const each of router.files) {
      await each.flush();
      await checkpoint();
    }
  }

  async function writeWaiting(isLast: boolean): Promise<void> {
    const { batch } = await sorter.sort(concatenateBatches(sorter.types, waiting), checkpoint);
    [waiting, waitingBytes] = [[], 0];
    const numbers = (batch.column(stored.length) as Vector & { kind: 'numeric' }).values;
    for (let start = 0, end = 0; start < batch.length; start = end) {
      end = endOfRun(numbers, start, batch.length);
      const file = router.files[numbers[start]!]!;
      for (const part of batch.project(positions).slice(start, end).split(batchSize)) await write(file, part);
      if (isLast) await file.close();
    }
  }

  for await (const batch of batches) {
    const numbers = await router.route(batch);
    if (sortBy.length === 0 && waiting.length === 0 && endOfRun(numbers, 0, batch.length) === batch.length) {
      await write(router.files[numbers[0]!]!, batch.project(positions));
      continue;
    }
    waiting.push(batch.project([...positions, numericVector(numbers)]));
    waitingBytes += batchBytes(waiting.at(-1)!);
    if (sortBy.length > 0) memory.resize(waitingBytes);
    else if (waitingBytes > memoryBudget * WAITING_SHARE) await writeWaiting(false);
  }
  if (waiting.length > 0) await writeWaiting(true);
}
