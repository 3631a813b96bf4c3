import { Batch } from '../../columns/batch.ts';
import { concatenate } from '../../columns/concatenate.ts';
import { estimateBytes } from '../../columns/size.ts';
import { take } from '../../columns/take.ts';
import { type Vector, valueAt, vectorOf } from '../../columns/vector.ts';
import { compileProjection } from '../../compiler/evaluate.ts';
import type { BoundAggregate } from '../../functions/definition.ts';
import type { Column } from '../../plan/expression.ts';
import type { AggregateCall } from '../../plan/plan.ts';
import type { Value } from '../../types/value.ts';
import { deduplicator } from '../aggregate/aggregate.ts';
import { KeyIndex } from '../keys/key-index.ts';
import type { Reservation } from '../memory.ts';
import { BatchSizer } from '../batch-sizer.ts';
import type { Run } from '../run.ts';
import { SpillingCalls } from '../spill/spilling-calls.ts';
import { frameTotals } from './frame-totals.ts';
import type { Frames } from './frames.ts';
import type { Partitions } from './partitions.ts';
import { SlidingFold } from './sliding-fold.ts';

/** Rows in window order. */
export interface WindowInput {
  readonly batch: Batch;
  readonly columns: readonly Column[];
  readonly partitions: Partitions;
  readonly run: Run;
  /** For what one call holds while it is computed. */
  readonly memory: Reservation;
}

/** A frame of the whole partition is a GROUP BY whose results go back to the rows. */
export async function aggregatePartitions(
  call: AggregateCall,
  { batch, columns, partitions, run }: WindowInput,
): Promise<Vector> {
  const ids = partitions.ids();
  const calls = new SpillingCalls([call], columns, true, run);
  calls.grow(partitions.count);
  for await (const [start, end] of new BatchSizer(run.context).ranges(batch.length))
    for (let from = start, step = run.context.batchSize; from < end; from += step)
      await calls.add(
        batch.slice(from, Math.min(end, from + step)),
        ids.subarray(from, Math.min(end, from + step)),
      );
  const results: Vector[] = [];
  for await (const groups of calls.results(deduplicator(run))) results.push(groups.column(0));
  return take(concatenate(call.bound.returns, results), ids);
}

export function rowAdder(
  { fold, takesNulls }: BoundAggregate,
  args: readonly Vector[],
): (state: unknown, row: number) => unknown {
  const values = new Array<Value>(args.length).fill(null);
  return (state, row) => {
    for (let index = 0; index < args.length; index++) {
      if ((values[index] = valueAt(args[index]!, row)) === null && !takesNulls) return state;
    }
    return args.length === 1 ? fold.add(state, values[0] as never) : fold.add(state, ...(values as never[]));
  };
}

type FrameAggregate = (start: number, end: number) => Value;

/** A value counts once in a frame, so a frame whose start moves must be folded anew. */
function distinctAggregate(call: AggregateCall, args: readonly Vector[], length: number): FrameAggregate {
  const { fold } = call.bound;
  const add = rowAdder(call.bound, args);
  const ids = new KeyIndex(call.args.map(({ type }) => type)).insert(args, length);
  const lastFrameOf = new Int32Array(length).fill(-1);
  let [state, frameStart, added] = [fold.start(), 0, 0];
  return (start, end) => {
    if (start !== frameStart) [state, frameStart, added] = [fold.start(), start, start];
    for (; added < end; added++) {
      if (lastFrameOf[ids[added]!] !== start) state = add(state, added);
      lastFrameOf[ids[added]!] = start;
    }
    return fold.result(state);
  };
}

function slidingAggregate({ bound }: AggregateCall, args: readonly Vector[]): FrameAggregate {
  const sliding = new SlidingFold(bound.fold, rowAdder(bound, args));
  return (start, end) => sliding.over(start, end);
}

function aggregateRows(
  over: FrameAggregate,
  { frameStart, frameEnd }: Frames,
  from: number,
  to: number,
): Value[] {
  const values = new Array<Value>(to - from);
  for (let row = from; row < to; row++) {
    const isSame =
      row > from && frameStart[row] === frameStart[row - 1] && frameEnd[row] === frameEnd[row - 1];
    values[row - from] = isSame ? values[row - from - 1]! : over(frameStart[row]!, frameEnd[row]!);
  }
  return values;
}

export async function aggregateFrames(
  call: AggregateCall,
  frames: Frames,
  input: WindowInput,
): Promise<Vector> {
  const { length } = input.batch;
  const args = compileProjection(call.args, input.columns)(input.batch).columns();
  await input.run.context.checkpoint();
  const totals = frameTotals(call, args, frames);
  if (totals) return totals;
  const over = call.distinct ? distinctAggregate(call, args, length) : slidingAggregate(call, args);
  const parts: Vector[] = [];
  const sizer = new BatchSizer(input.run.context);
  for await (const [from, to] of sizer.ranges(length)) {
    const part = vectorOf(call.bound.returns, aggregateRows(over, frames, from, to));
    sizer.finish(new Batch(to - from, [part]));
    input.memory.grow(estimateBytes(part));
    parts.push(part);
  }
  return concatenate(call.bound.returns, parts);
}
