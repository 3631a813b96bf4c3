import { Batch } from '../../columns/batch.ts';
import { estimateBytes } from '../../columns/size.ts';
import type { Vector } from '../../columns/vector.ts';
import { compileExpression } from '../../compiler/evaluate.ts';
import type { Window, WindowCall } from '../../plan/plan.ts';
import { holdingIn, type Run } from '../run.ts';
import type { Sorted, Sorter } from '../sort/sorter.ts';
import { framesOf, isWhole, type RangeKey } from './frames.ts';
import { Partitions } from './partitions.ts';
import { aggregateFrames, aggregatePartitions, type WindowInput } from './window-aggregate.ts';
import { runWindowFunction } from './window-function.ts';

export const WINDOW_PURPOSE = 'compute its window functions';

/** What frames, peers and results take for each row and function. */
export const BYTES_PER_CALL = 24;

async function computeCall(
  call: WindowCall,
  input: WindowInput,
  range: RangeKey | undefined,
): Promise<Vector> {
  const { bound, frame, args } = call;
  if (!('fold' in bound)) {
    return runWindowFunction(
      bound,
      args,
      input,
      bound.usesFrame ? framesOf(frame, input.partitions, range) : undefined,
    );
  }
  if (isWhole(frame, range !== undefined)) return aggregatePartitions({ ...call, bound }, input);
  const frames = framesOf(frame, input.partitions, range);
  await input.run.context.checkpoint();
  return aggregateFrames({ ...call, bound }, frames, input);
}

/** The window's rows, from sorted rows that make up whole partitions. */
export async function computeWindow(
  plan: Window,
  sorter: Sorter,
  sorted: Sorted,
  outer: Run,
): Promise<Batch> {
  const run = { ...outer, ...holdingIn(outer.holdings.nested()) };
  const { context } = run;
  const { batch } = sorted;
  await context.checkpoint();

  const { columns } = sorter;
  const input: WindowInput = {
    batch,
    columns,
    partitions: new Partitions(sorted.changes!),
    run,
    memory: run.reserve(WINDOW_PURPOSE),
  };
  const key = sorter.keys[plan.partitionBy.length];
  const range = key && { key, vector: () => compileExpression(key.expression, columns)(batch) };
  const memory = run.reserve(WINDOW_PURPOSE);
  const results: Vector[] = [];
  await context.checkpoint();
  for (const call of plan.calls) {
    results.push(await computeCall(call, input, range));
    input.memory.release();
    await context.checkpoint();
    memory.grow(estimateBytes(results.at(-1)!));
  }
  run.holdings.release();
  return sorter.dropKeys(batch).beside(new Batch(batch.length, results));
}
