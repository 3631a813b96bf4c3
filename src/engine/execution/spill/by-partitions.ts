import type { Batch } from '../../columns/batch.ts';
import type { Window } from '../../plan/plan.ts';
import type { Value } from '../../types/value.ts';
import type { Batches } from '../context.ts';
import { gather, type Run } from '../run.ts';
import type { Sorter } from '../sort/sorter.ts';
import { BYTES_PER_CALL, computeWindow } from '../window/window.ts';
import { canStream, LargePartition } from './large-partition.ts';
import { RowOrder } from './row-order.ts';

/** Cuts sorted rows into whole partitions, and computes a few of those at a time. One that does not fit is streamed. */
export async function* byPartitions(plan: Window, sorter: Sorter, sorted: Batches, run: Run): Batches {
  const { checkpoint, batchSize } = run.context;
  const order = new RowOrder(sorter, plan.partitionBy.length);
  // The rows are sorted already, so numbering the first key as its values come keeps their order.
  const partitioning = { keys: plan.partitionBy.length, groupingKeys: Math.min(1, plan.partitionBy.length) };
  const streams = canStream(plan);
  const memory = run.holdings.reserve(
    streams ? undefined : 'hold a partition for a window function that needs all of it',
  );
  /** The rows so far of the last partition, unless it has proved large. */
  const held: Batch[] = [];
  let large: LargePartition | undefined;
  let lastKey: readonly Value[] | undefined;

  async function extend(rows: Batch): Promise<void> {
    if (rows.length === 0) return;
    held.push(rows);

    if (!large) memory.add(rows, sorter.bytesPerRow + plan.calls.length * BYTES_PER_CALL);
    // Computing copies the rows, so they may take half of the room.
    if (streams && held.length > 1 && 2 * memory.bytes > memory.room)
      large = new LargePartition(plan, sorter, run);
    if (!large) return;
    for (const batch of held.splice(0)) await large.add(batch);
    memory.release();
  }

  /** Ends the last partition, and computes it with some whole ones that follow it. */
  async function* close(following: readonly Batch[]): Batches {
    if (large) yield* large.results();
    large = undefined;
    const rows = await gather([...held.splice(0), ...following], sorter.types, checkpoint);
    if (rows.length > 0)
      yield await computeWindow(plan, sorter, await sorter.sort(rows, checkpoint, partitioning), run);
    memory.release();
  }

  for await (const whole of sorted) {
    for (const batch of whole.split(batchSize)) {
      const continued = lastKey ? order.countBefore(batch, lastKey, true) : 0;
      await extend(batch.slice(0, continued));
      if (continued === batch.length) continue;
      lastKey = order.keyAt(batch, batch.length - 1);
      const lastStart = order.countBefore(batch, lastKey, false);
      yield* close(lastStart > continued ? [batch.slice(continued, lastStart)] : []);
      await extend(batch.slice(lastStart, batch.length));
    }
  }
  yield* close([]);
}
