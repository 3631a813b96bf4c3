import type { Batch } from '../../columns/batch.ts';
import type { Join } from '../../plan/plan.ts';
import type { Batches } from '../context.ts';
import { BYTES_PER_HELD_ROW, join, MOST_HELD_ROWS, sidesOf } from '../join/join.ts';
import { filtersFor, type KeyFilter } from '../join/key-filter.ts';
import type { Run } from '../run.ts';
import type { PartitionedJoin } from './partitioned-join.ts';

/** A join in memory if its held side fits, and else one part at a time. */
export async function* spillingJoin(plan: Join, run: Run, filters: readonly KeyFilter[]): Batches {
  const [held, streamed] = sidesOf(plan);
  const memory = run.holdings.reserve();
  const heldRows: Batch[] = [];
  let rowCount = 0;
  let parts: PartitionedJoin | undefined;
  for await (const batch of run.open(plan[held], filtersFor(plan[held], filters))) {
    heldRows.push(batch);
    if (!parts) memory.add(batch, BYTES_PER_HELD_ROW);
    rowCount += batch.length;
    if (!parts && !memory.isOver && rowCount <= MOST_HELD_ROWS) continue;
    run.pipeline?.keepAllMorsels();
    parts ??= new (await import('./partitioned-join.ts')).PartitionedJoin(plan, run);
    while (heldRows.length > 0) await parts.addHeld(heldRows.shift()!);
    memory.release();
  }
  if (parts) return yield* parts.join(run.open(plan[streamed], filtersFor(plan[streamed], filters)));

  async function* handOver(): Batches {
    memory.release();
    yield* heldRows.splice(0);
  }
  yield* join(
    plan,
    {
      ...run,
      open: (input, own) => (input === plan[held] ? handOver() : run.open(input, own)),
      reserve: () => run.holdings.reserve(),
    },
    filters,
  );
}
