// The window functions of a partition that is in a file. Each gives a stream with one column.
import { Batch } from '../../columns/batch.ts';
import { constantVector, valueAt, vectorOf } from '../../columns/vector.ts';
import { compileExpression, compileProjection } from '../../compiler/evaluate.ts';
import type { BoundWindow } from '../../functions/definition.ts';
import type { Expression } from '../../plan/expression.ts';
import type { AggregateCall, Frame, WindowCall } from '../../plan/plan.ts';
import type { Value } from '../../types/value.ts';
import { deduplicator } from '../aggregate/aggregate.ts';
import { BatchSizer } from '../batch-sizer.ts';
import type { Batches } from '../context.ts';
import { isWhole } from '../window/frames.ts';
import { numberVector } from '../window/window-function.ts';
import { framedRows, peerGroupOf, type StoredPartition } from './frame-cursors.ts';
import { SpillingCalls } from './spilling-calls.ts';
import { SlidingFrames, type StreamedFrames, TrailingFrames } from './streamed-frames.ts';

const PEERS: Frame = { unit: 'range', start: 0, end: 0 };
const NO_ROWS = new Int32Array(0);

/** The function sees a piece as rows from 0, within a partition that starts before them and ends after them. */
async function* ranks(bound: Extract<BoundWindow, { number: unknown }>, partition: StoredPartition): Batches {
  for await (const { rows, first, starts, ends } of framedRows(partition, PEERS)) {
    const numbers = new Float64Array(rows.length);
    const piece = {
      start: -first,
      end: partition.file.rowCount - first,
      from: 0,
      to: rows.length,
      earlierPeerGroups: peerGroupOf(rows, 0) + Number(starts[0]! < first),
      peerStart: starts.map((start) => start - first),
      peerEnd: ends.map((end) => end - first),
      frameStart: NO_ROWS,
      frameEnd: NO_ROWS,
    };
    bound.number(piece, numbers);
    yield new Batch(rows.length, [numberVector(bound, numbers)]);
  }
}

async function* overWhole(call: AggregateCall, { file, columns, run }: StoredPartition): Batches {
  const calls = new SpillingCalls([call], columns, false, run);
  calls.grow(1);
  for await (const rows of new BatchSizer(run.context).pieces(file.read())) await calls.add(rows, null);
  const { batchSize } = run.context;
  for await (const result of calls.results(deduplicator(run))) {
    const same = new Batch(batchSize, [
      constantVector(call.bound.returns, valueAt(result.column(0), 0), batchSize),
    ]);
    for (let left = file.rowCount; left > 0; left -= batchSize) yield same.slice(0, left);
  }
}

/** `otherwise` gives the result where the frame is empty. */
async function* overFrames(
  { bound, args }: AggregateCall,
  frame: Frame,
  partition: StoredPartition,
  otherwise?: Expression,
): Batches {
  const { file, columns, run } = partition;
  const source = { file, bound, argumentsOf: compileProjection(args, columns) };
  const frames: StreamedFrames =
    frame.end === Infinity
      ? new TrailingFrames(source)
      : new SlidingFrames(
          source,
          frame.start === -Infinity,
          run.holdings.reserve('hold one frame of a window'),
        );
  const defaultsOf = otherwise && compileExpression(otherwise, columns);
  let [lastStart, lastEnd, last]: [number, number, Value] = [-1, -1, null];
  for await (const { rows, starts, ends } of framedRows(partition, frame)) {
    const values = new Array<Value>(rows.length);
    const defaults = defaultsOf?.(rows);
    for (let row = 0; row < values.length; row++) {
      const [start, end] = [starts[row]!, ends[row]!];
      if (start !== lastStart || end !== lastEnd) {
        while (!frames.covers(start, end)) await frames.advance(start);
        [lastStart, lastEnd, last] = [start, end, frames.over(start, end)];
      }
      values[row] = defaults && end <= start ? valueAt(defaults, row) : last;
    }
    yield new Batch(rows.length, [vectorOf(bound.returns, values)]);
  }
}

export function streamedCall(call: WindowCall, partition: StoredPartition): Batches {
  const { bound, args } = call;
  if ('number' in bound) return ranks(bound, partition);
  let [aggregate, frame] = [call as AggregateCall, call.frame];
  let otherwise: Expression | undefined;
  if ('pick' in bound) {
    const { offset, ...folding } = bound.asAggregate!;
    aggregate = {
      ...call,
      args: args.slice(0, 1),
      bound: { parameters: [bound.returns], returns: bound.returns, ...folding },
    };
    if (offset !== undefined) frame = { unit: 'rows', start: offset, end: offset };
    if (bound.otherwise !== undefined) otherwise = args[bound.otherwise];
  }
  return isWhole(frame, partition.isOrdered)
    ? overWhole(aggregate, partition)
    : overFrames(aggregate, frame, partition, otherwise);
}
