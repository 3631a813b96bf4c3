import { Batch } from '../../columns/batch.ts';
import { estimateBytes } from '../../columns/size.ts';
import type { Vector } from '../../columns/vector.ts';
import { compileExpression } from '../../compiler/evaluate.ts';
import { ascending } from '../../plan/build.ts';
import { columnsOf, type Window, type WindowCall } from '../../plan/plan.ts';
import type { Batches } from '../context.ts';
import type { Run } from '../run.ts';
import { Sorter } from '../sort/sorter.ts';
import { framesOf, type RangeKey } from './frames.ts';
import { Partitions } from './partitions.ts';
import { aggregateFrames, aggregatePartitions, type WindowInput } from './window-aggregate.ts';
import { runWindowFunction } from './window-function.ts';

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
  // With no ORDER BY all rows are peers.
  const isWhole = (frame.start === -Infinity && frame.end === Infinity) || (frame.unit === 'range' && !range);
  if (isWhole) return aggregatePartitions({ ...call, bound }, input);
  const frames = framesOf(frame, input.partitions, range);
  await input.context.checkpoint();
  return aggregateFrames({ ...call, bound }, frames, input);
}

export async function* window(plan: Window, run: Run): Batches {
  const { context } = run;
  const sorter = new Sorter(
    [...plan.partitionBy.map(ascending), ...plan.orderBy],
    columnsOf(plan.input),
    plan.isUnordered ? plan.partitionBy.length : 0,
  );
  const sorted = await sorter.sortAll(run.open(plan.input), run);
  const { batch } = sorted;
  if (batch.length === 0) return;
  await context.checkpoint();

  const { columns } = sorter;
  const input: WindowInput = {
    batch,
    columns,
    partitions: new Partitions(sorted, plan.partitionBy.length),
    context,
    memory: run.reserve('compute its window functions'),
  };
  const key = sorter.keys[plan.partitionBy.length];
  const range = key && { key, vector: () => compileExpression(key.expression, columns)(batch) };
  const memory = run.reserve('compute its window functions');
  const results: Vector[] = [];
  await context.checkpoint();
  for (const call of plan.calls) {
    results.push(await computeCall(call, input, range));
    input.memory.release();
    await context.checkpoint();
    memory.grow(estimateBytes(results.at(-1)!));
  }
  yield sorter.dropKeys(batch).beside(new Batch(batch.length, results));
}
