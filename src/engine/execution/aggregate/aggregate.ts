import type { Batch } from '../../columns/batch.ts';
import { ABSENT } from '../../columns/byte-index.ts';
import { gatherIntegers } from '../../columns/take.ts';
import { assign, distinctValues, passThrough, projected } from '../../plan/build.ts';
import { isVolatile } from '../../plan/expression.ts';
import { type Aggregate, columnsOf } from '../../plan/plan.ts';
import type { Batches } from '../context.ts';
import type { KeyFilter } from '../join/key-filter.ts';
import { rowsMarked } from '../join/pairs.ts';
import { holdingIn, type Run } from '../run.ts';
import type { Deduplicate } from '../spill/growing-call.ts';
import { LaterGroups } from '../spill/later-groups.ts';
import { placeholder, runOnPart } from '../spill/parts.ts';
import { sideBySide } from '../spill/row-reader.ts';
import { SpillingCalls } from '../spill/spilling-calls.ts';
import { GroupKeys } from './group-keys.ts';
import { type Pass, passesOver } from './passes.ts';

async function* aggregateAll(plan: Aggregate, run: Run): Batches {
  const calls = new SpillingCalls(plan.aggregates, columnsOf(plan.input), false, run);
  calls.grow(1);
  run.pipeline?.mergeInto(plan, { calls });
  for await (const batch of run.open(plan.input)) await calls.add(batch, null);
  yield* calls.results(deduplicator(run));
}

/** Parts a batch into the rows of known groups, and the others. `found` has the group of each head, or `ABSENT`. */
function splitByKnown(
  { spread }: Pass,
  found: Int32Array,
): { known: Int32Array; groups: Int32Array; unknown: Int32Array; unknownHeads: Int32Array } {
  const heads = spread(found.map((_, head) => head));
  const groups = gatherIntegers(found, heads);
  const isKnown = new Uint8Array(groups.length);
  for (let row = 0; row < groups.length; row++) isKnown[row] = Number(groups[row] !== ABSENT);
  const [known, unknown] = [rowsMarked(isKnown, 1), rowsMarked(isKnown, 0)];
  return {
    known,
    groups: gatherIntegers(groups, known),
    unknown,
    unknownHeads: gatherIntegers(heads, unknown),
  };
}

/** The groups that appear while there is memory. The rows of any others go to `spill`, with their keys. */
async function* earlyGroups(
  plan: Aggregate,
  run: Run,
  filters: readonly KeyFilter[],
  spill: (rows: Batch, keys: Batch) => Promise<void>,
): Batches {
  const index = run.own(new GroupKeys(plan));
  const calls = new SpillingCalls(plan.aggregates, columnsOf(plan.input), true, run);
  // With nothing to add up, a group is complete as soon as it is seen.
  const isDistinct = plan.aggregates.length === 0;
  run.pipeline?.mergeInto(plan, { keys: index, calls });
  for await (const pass of passesOver(plan, run, filters, () => calls.isFull)) {
    const { rows, heads, spread } = pass;
    const keys = index.of(heads);
    if (calls.isFull) {
      const { known, groups, unknown, unknownHeads } = splitByKnown(pass, index.find(keys));
      if (known.length > 0) await calls.add(rows.take(known), groups);
      if (unknown.length > 0) await spill(rows.take(unknown), keys.take(unknownHeads));
      continue;
    }
    const groups = index.insert(keys);
    calls.grow(index.size);
    calls.groupBytes = index.bytes;
    await calls.add(rows, isDistinct ? groups : spread(groups));
    if (isDistinct) yield* index.batches.splice(0);
  }
  yield* isDistinct ? index.batches : sideBySide([index.batches, calls.results(deduplicator(run))]);
}

async function* aggregateGroups(plan: Aggregate, run: Run, filters: readonly KeyFilter[]): Batches {
  const early = run.holdings.nested();
  let later: LaterGroups | undefined;
  yield* earlyGroups(plan, { ...run, ...holdingIn(early) }, filters, (rows, keys) =>
    (later ??= new LaterGroups(plan, run)).add(rows, keys),
  );
  early.release();
  if (later) yield* later.results(aggregate);
}

/** Rows that spill are aggregated late, so an argument such as `rand(1)` is drawn first, in the order of the rows. */
function withVolatileArgumentsDrawn(plan: Aggregate): Aggregate {
  const drawn = plan.aggregates.flatMap(({ args }) => args.filter(isVolatile).map((value) => assign(value)));
  if (drawn.length === 0) return plan;
  let next = 0;
  const aggregates = plan.aggregates.map((call) => ({
    ...call,
    args: call.args.map((value) => (isVolatile(value) ? drawn[next++]!.column : value)),
  }));
  return {
    ...plan,
    aggregates,
    input: projected(plan.input, [...columnsOf(plan.input).map(passThrough), ...drawn]),
  };
}

export function aggregate(plan: Aggregate, run: Run, filters: readonly KeyFilter[] = []): Batches {
  return plan.keys.length === 0
    ? aggregateAll(plan, run)
    : aggregateGroups(withVolatileArgumentsDrawn(plan), run, filters);
}

/** SELECT DISTINCT, for the rows that a DISTINCT aggregate has spilled. */
export function deduplicator(run: Run): Deduplicate {
  return (rows, columns, isOrderSeen) =>
    runOnPart(
      aggregate,
      distinctValues(placeholder(columns), columns),
      { ...run, isOrderSeen: () => isOrderSeen },
      () => rows,
    );
}
