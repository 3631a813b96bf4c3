import { ascending } from '../../plan/build.ts';
import { columnsOf, type Window } from '../../plan/plan.ts';
import type { Batches } from '../context.ts';
import type { Run } from '../run.ts';
import { Sorter } from '../sort/sorter.ts';
import { BYTES_PER_CALL, computeWindow, WINDOW_PURPOSE } from '../window/window.ts';
import { SpillingSort } from './spilling-sort.ts';

/** A window over all rows at once if they fit, and else over a few partitions at a time. */
export async function* spillingWindow(plan: Window, run: Run): Batches {
  const { partitionBy, orderBy, input, calls } = plan;
  const sorter = new Sorter([...partitionBy.map(ascending), ...orderBy], columnsOf(input));
  const rows = new SpillingSort(sorter, run.holdings, WINDOW_PURPOSE, calls.length * BYTES_PER_CALL);
  await rows.addAll(run.open(input));
  if (rows.hasSpilled) {
    const { byPartitions } = await import('./by-partitions.ts');
    return yield* byPartitions(plan, sorter, rows.sorted(), run);
  }
  const keys = partitionBy.length;
  const sorted = await rows.sortHeld({ keys, groupingKeys: plan.isUnordered ? keys : 0 });
  if (sorted.batch.length > 0) yield await computeWindow(plan, sorter, sorted, run);
}
