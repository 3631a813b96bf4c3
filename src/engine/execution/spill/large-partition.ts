import { Batch } from '../../columns/batch.ts';
import { numericVector, storageFor, type Vector } from '../../columns/vector.ts';
import { compileProjection } from '../../compiler/evaluate.ts';
import { positionOf } from '../../plan/columns.ts';
import { columnFor, newColumn } from '../../plan/columns.ts';
import type { Column, Expression } from '../../plan/expression.ts';
import type { Window, WindowCall } from '../../plan/plan.ts';
import { DOUBLE } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import type { Batches } from '../context.ts';
import { holdingIn, type Run } from '../run.ts';
import { groupingWords } from '../sort/sort-words.ts';
import type { Sorter } from '../sort/sorter.ts';
import { isWhole, positionsOf, unitOf } from '../window/frames.ts';
import { WINDOW_PURPOSE } from '../window/window.ts';
import { RowOrder } from './row-order.ts';
import { sideBySide } from './row-reader.ts';
import { SpillFile } from './spill-file.ts';
import { streamedCall } from './streamed-calls.ts';

/** A DISTINCT aggregate, or one that keeps every value, needs all rows at hand if its frame moves. */
export function canStream({ calls, orderBy }: Window): boolean {
  return calls.every(({ bound, distinct, frame }) => {
    if (!('fold' in bound)) return 'number' in bound || bound.asAggregate !== undefined;
    if (isWhole(frame, orderBy.length > 0)) return true;
    return !distinct && (!bound.fold.bytes || Number.isFinite(frame.end - frame.start));
  });
}

/**
 * One partition of a window that does not fit in memory. Its rows go to one file, and what the functions read of them
 * to a narrow second one, through which each function then moves cursors of its own.
 */
export class LargePartition {
  readonly #plan: Window;
  readonly #sorter: Sorter;
  readonly #run: Run;
  readonly #order: RowOrder;
  readonly #rows: SpillFile;
  readonly #inputs: SpillFile;
  /** The columns of `#inputs`: a row's peer group, its position for RANGE, and the functions' arguments. */
  readonly #columns: Column[] = [newColumn('peers', DOUBLE), newColumn('position', DOUBLE)];
  readonly #calls: readonly WindowCall[];
  readonly #argumentsOf: (batch: Batch) => Batch;
  #lastKey?: readonly Value[];
  #peerGroup = 0;

  constructor(plan: Window, sorter: Sorter, run: Run) {
    const computed: Expression[] = [];
    const stored = (argument: Expression): Expression => {
      if (argument.kind === 'literal') return argument;
      computed.push(argument);
      this.#columns.push(columnFor(argument));
      return this.#columns.at(-1)!;
    };
    this.#plan = plan;
    this.#sorter = sorter;
    this.#run = run;
    this.#order = new RowOrder(sorter);
    this.#calls = plan.calls.map((call) => ({ ...call, args: call.args.map(stored) }));
    this.#argumentsOf = compileProjection(computed, sorter.columns);
    this.#rows = new SpillFile(run.holdings, sorter.types, WINDOW_PURPOSE);
    this.#inputs = new SpillFile(
      run.holdings,
      this.#columns.map(({ type }) => type),
      WINDOW_PURPOSE,
    );
  }

  /** Takes the partition's next rows, with their keys. */
  async add(batch: Batch): Promise<void> {
    const key = this.#sorter.keys[this.#plan.partitionBy.length];
    const vector = (): Vector => batch.column(positionOf(key!.expression, this.#sorter.columns));
    const positions =
      key && storageFor(key.expression.type)
        ? positionsOf({ key, vector }, batch.length)
        : new Int32Array(batch.length);
    const places = [numericVector(await this.#peerGroupsOf(batch)), numericVector(positions)];
    await this.#inputs.append(new Batch(batch.length, places).beside(this.#argumentsOf(batch)));
    await this.#rows.append(batch);
  }

  async *results(): Batches {
    await this.#rows.finish();
    await this.#inputs.finish();
    const key = this.#sorter.keys[this.#plan.partitionBy.length];
    const holdings = this.#run.holdings.nested();
    const partition = {
      file: this.#inputs,
      columns: this.#columns,
      isOrdered: key !== undefined,
      unit: key && unitOf(key.expression.type),
      run: { ...this.#run, ...holdingIn(holdings) },
    };
    yield* sideBySide([this.#inputRows(), ...this.#calls.map((call) => streamedCall(call, partition))]);
    for (const held of [holdings, this.#rows, this.#inputs]) held.release();
  }

  async *#inputRows(): Batches {
    for await (const batch of this.#rows.read()) yield this.#sorter.dropKeys(batch);
  }

  /** Numbers the runs of rows that tie on ORDER BY, from 0. */
  async #peerGroupsOf(batch: Batch): Promise<Float64Array> {
    const groups = new Float64Array(batch.length);
    for (const key of this.#sorter.keys.slice(this.#plan.partitionBy.length)) {
      const vector = batch.column(positionOf(key.expression, this.#sorter.columns));
      for (const { values } of await groupingWords(vector, key, this.#run.context.checkpoint))
        for (let row = 1; row < groups.length; row++) if (values[row] !== values[row - 1]) groups[row] = 1;
    }
    if (this.#lastKey && this.#order.compare(this.#lastKey, this.#order.keyAt(batch, 0)) !== 0) groups[0] = 1;
    this.#lastKey = this.#order.keyAt(batch, batch.length - 1);
    for (let row = 0; row < groups.length; row++) groups[row] = this.#peerGroup += groups[row]!;
    return groups;
  }
}
