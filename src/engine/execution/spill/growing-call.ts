import { Batch } from '../../columns/batch.ts';
import { withRoom } from '../../columns/scratch.ts';
import { valueBytes } from '../../columns/size.ts';
import { gatherIntegers } from '../../columns/take.ts';
import { constantVector, numericVector, valueAt, vectorOf } from '../../columns/vector.ts';
import { compileProjection } from '../../compiler/evaluate.ts';
import { ascending } from '../../plan/build.ts';
import { columnFor, newColumn } from '../../plan/columns.ts';
import type { Column } from '../../plan/expression.ts';
import type { AggregateCall } from '../../plan/plan.ts';
import { INT } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { Accumulator } from '../aggregate/accumulator.ts';
import { type NewRows, newRowsFor } from '../aggregate/new-rows.ts';
import type { Batches } from '../context.ts';
import type { Run } from '../run.ts';
import { Sorter } from '../sort/sorter.ts';
import { groupsOf, HeldValues, VALUES_AT_ONCE } from './held-values.ts';
import { resultsBySorting } from './sorted-values.ts';
import { SpillFile } from './spill-file.ts';
import { SpillingSort } from './spilling-sort.ts';
import { ignoresOrder } from './unseen-order.ts';

const PURPOSE = 'compute its aggregates';
const ONE_GROUP = 'collect the values of one group';

/** The distinct rows of a stream, in the order first seen if that matters. */
export type Deduplicate = (rows: Batches, columns: readonly Column[], isOrderSeen: boolean) => Batches;

/** Whether an aggregate holds more for a group the more rows it has. */
export function grows({ distinct, bound }: AggregateCall): boolean {
  return distinct || bound.fold.bytes !== undefined;
}

function sizeOf(state: unknown): number {
  return 1 + (state instanceof Map ? state.size : (state as readonly unknown[]).length);
}

/**
 * A DISTINCT aggregate, or one that collects values. Once memory is full its further rows are deferred to a file. At
 * the end they are added after all: without their repeats, and one group after another, whose values are then let go.
 */
export class GrowingCall {
  /** The call on `#columns`. */
  readonly #call: AggregateCall;
  /** The arguments that are not constants, and then the group. */
  readonly #columns: readonly Column[];
  readonly #argumentsOf: (batch: Batch) => Batch;
  readonly #run: Run;
  readonly #accumulator: Accumulator;
  /** A fold also counts what earlier parts of the same aggregate gave it. */
  readonly #earlierBytes: number;
  /** In place of the accumulator, for a fold that needs only the order of its values. */
  readonly #held?: HeldValues;
  #newRows?: NewRows;
  #deferred?: SpillFile;
  /** By group, for a fold that will keep every deferred row. */
  #deferredBytes = new Float64Array(0);
  #groupCount = 0;
  readonly #isGrouped: boolean;

  constructor(written: AggregateCall, columns: readonly Column[], grouped: boolean, run: Run) {
    const fold = written.bound.fold.ofDistinct;
    const call = fold ? { ...written, distinct: true, bound: { ...written.bound, fold } } : written;
    const args = call.args.map((argument) => (argument.kind === 'literal' ? argument : columnFor(argument)));
    this.#call = { ...call, args };
    this.#columns = [...args.filter((argument) => argument.kind === 'column'), newColumn('group', INT)];
    this.#argumentsOf = compileProjection(
      call.args.filter(({ kind }) => kind !== 'literal'),
      columns,
    );
    this.#run = run;
    this.#isGrouped = grouped;
    this.#accumulator = new Accumulator([this.#call], this.#columns, grouped);
    this.#earlierBytes = this.#accumulator.bytes;
    if (call.bound.fold.sorted && this.#columns[0] === args[0]) this.#held = new HeldValues();
    this.#newRows = newRowsFor(this.#call, this.#columns);
  }

  get bytes(): number {
    return this.#held?.bytes ?? this.#accumulator.bytes - this.#earlierBytes;
  }

  get filterBytes(): number {
    return this.#newRows?.bytes ?? 0;
  }

  grow(groupCount: number): void {
    this.#groupCount = groupCount;
    if (!this.#held) this.#accumulator.grow(groupCount);
  }

  defer(): void {
    this.#deferred ??= new SpillFile(
      this.#run.holdings,
      this.#columns.map(({ type }) => type),
      PURPOSE,
    );
  }

  async add(batch: Batch, groups: Int32Array | null): Promise<void> {
    const all = this.#argumentsOf(batch);
    const newRows = this.#newRows;
    const kept = this.#deferred && newRows?.unseen ? newRows.unseen(all, groups) : newRows?.of(all, groups);
    if (kept?.length === 0) return;
    const [rows, own] = kept ? [all.take(kept), groups && gatherIntegers(groups, kept)] : [all, groups];
    if (!this.#deferred && !this.#held) return this.#accumulator.add(rows, own);
    const numbers = own ? numericVector(own.slice()) : constantVector(INT, 0, rows.length);
    const withGroups = rows.beside(new Batch(rows.length, [numbers]));
    if (!this.#deferred) return this.#held!.add(withGroups, this.#groupCount);
    await this.#deferred.append(withGroups);
    this.#refuseHugeGroup(rows, own);
  }

  /** A list that will not fit fails now, rather than once its rows have filled the disk. */
  #refuseHugeGroup(rows: Batch, groups: Int32Array | null): void {
    const { distinct, bound } = this.#call;
    if (distinct || !bound.fold.bytes || bound.fold.sorted || !Array.isArray(bound.fold.start())) return;
    const totals = (this.#deferredBytes = withRoom(this.#deferredBytes, this.#groupCount));
    const values = rows.width > 0 ? rows.column(0) : constantVector(INT, 0, rows.length);
    let most = 0;
    for (let row = 0; row < rows.length; row++) {
      const value = valueAt(values, row);
      if (value !== null) most = Math.max(most, (totals[groups?.[row] ?? 0]! += valueBytes(value)));
    }
    this.#run.holdings.space.options.memory.requireRoom(most, ONE_GROUP);
  }

  /** Lets go of the filter of repeats, which is needed only while rows come. */
  release(): void {
    this.#newRows?.release?.();
    this.#newRows = undefined;
  }

  /** One column, with a row for each group. */
  async *results(deduplicate: Deduplicate): Batches {
    const { distinct, bound } = this.#call;
    await this.#deferred?.finish();
    let deferred = this.#deferred?.rowCount ? this.#deferred.drain() : undefined;
    if (deferred && distinct) deferred = deduplicate(deferred, this.#columns, !ignoresOrder(this.#call));
    if (!bound.fold.bytes) {
      for await (const rows of deferred ?? []) this.#addDeferred(rows);
      for (let start = 0; start < this.#groupCount; start += VALUES_AT_ONCE) {
        const end = Math.min(this.#groupCount, start + VALUES_AT_ONCE);
        yield new Batch(end - start, this.#accumulator.results(start, end));
      }
      return;
    }
    const held = this.#held;
    if (!held) yield* deferred ? this.#resultsByGroup(deferred) : this.#finish(0, this.#groupCount);
    else if (deferred || held.largest > bound.fold.sorted!.mostUnsorted)
      yield* resultsBySorting(
        bound,
        [held.drain(), deferred ?? []],
        this.#groupCount,
        this.#columns[0]!,
        this.#run,
      );
    else yield* held.results(bound, this.#groupCount, this.#run.context.checkpoint);
  }

  #addDeferred(rows: Batch): void {
    this.#accumulator.add(rows, this.#isGrouped ? groupsOf(rows) : null);
  }

  async *#resultsByGroup(deferred: Batches): Batches {
    const { holdings, context } = this.#run;
    const sorter = new Sorter([ascending(this.#columns.at(-1)!)], this.#columns);
    const sorted = this.#isGrouped
      ? (await new SpillingSort(sorter, holdings, PURPOSE).addAll(deferred)).sorted()
      : deferred;
    const heldByEach = this.bytes / this.#groupCount;
    let [finished, bytesBefore] = [0, this.bytes];
    for await (const whole of sorted) {
      for (const rows of whole.split(context.batchSize)) {
        this.#addDeferred(rows);
        const last = groupsOf(rows).at(-1)!;
        if (last > finished) bytesBefore = this.bytes;
        holdings.space.options.memory.requireRoom(heldByEach + this.bytes - bytesBefore, ONE_GROUP);
        yield* this.#finish(finished, (finished = last));
        await context.checkpoint();
      }
    }
    yield* this.#finish(finished, this.#groupCount);
  }

  /** The results of some groups, whose states are dropped. */
  async *#finish(start: number, end: number): Batches {
    const { fold, returns } = this.#call.bound;
    const states = this.#accumulator.foldStates;
    for (let group = start; group < end; ) {
      const results: Value[] = [];
      for (let values = 0; group < end && values < VALUES_AT_ONCE; states[group++] = undefined) {
        values += sizeOf(states[group]);
        results.push(fold.result(states[group]));
      }
      await this.#run.context.checkpoint();
      yield new Batch(results.length, [vectorOf(returns, results)]);
    }
  }
}
