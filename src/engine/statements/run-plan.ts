import { isFetchOnly } from '../analyzer/stored-columns.ts';
import type { Batches, ExecutionContext } from '../execution/context.ts';
import { execute } from '../execution/execute.ts';
import { stoppedEarly } from '../execution/parallel/early-stops.ts';
import { scanTable } from '../execution/scan/scan.ts';
import { statisticsFor } from '../execution/scan/statistics.ts';
import { listFiles } from '../execution/scan/table-files.ts';
import { runTransform } from '../execution/scan/transform.ts';
import { PlanRun } from '../explain/plan-run.ts';
import { describePlan } from '../explain/stage-graph.ts';
import { epochUnitNotes } from '../notes/values/epoch-units.ts';
import { RowWatch } from '../notes/values/row-watch.ts';
import { sumOverflowNotes } from '../notes/values/sum-overflow.ts';
import type { Plan } from '../plan/plan.ts';
import { childrenOf } from '../plan/traverse.ts';
import { semanticError } from '../types/error.ts';
import { signs } from '../types/signs.ts';
import type { StatementContext } from './context.ts';
import { holdingsOf } from './holdings.ts';
import { commandRunner } from './resources.ts';

const MAX_REDUCERS = 10_000;

export function inputBytes(plan: Plan, context: StatementContext): number {
  if (plan.kind === 'scan') return listFiles(plan, context).reduce((sum, { status }) => sum + status.size, 0);
  return childrenOf(plan).reduce((sum, child) => sum + inputBytes(child, context), 0);
}

/** How many reducers Hive would give a plan: the number that was SET, or else one for each share of the input. */
export function reducersFor(plan: Plan, context: StatementContext): number {
  const { settings } = context;
  const fixed = settings.number('mapreduce.job.reduces');
  if (fixed > MAX_REDUCERS)
    throw semanticError(`mapreduce.job.reduces is ${fixed}, and Skep runs at most ${MAX_REDUCERS} reducers`);
  return fixed > 0 ? fixed : reducersForBytes(inputBytes(plan, context), context);
}

function reducersForBytes(bytes: number, { settings }: StatementContext): number {
  const shares = Math.ceil(bytes / Math.max(1, settings.number('hive.exec.reducers.bytes.per.reducer')));
  return Math.max(1, Math.min(shares, MAX_REDUCERS, settings.number('hive.exec.reducers.max')));
}

/**
 * Runs a plan as it stands. By default the reducers' starts are taken to be places in the statement's answer;
 * a statement that writes the rows to files overrides `startReducer`.
 */
export async function* runPlan(
  plan: Plan,
  context: StatementContext,
  overrides: Partial<ExecutionContext> = {},
): Batches {
  const { batchSize, clock, dryRun } = context.host;
  if (dryRun) return;
  let reducers = overrides.reducers;
  const { profile = new Map() } = overrides;
  const cutShort = stoppedEarly(plan);
  yield* execute(plan, {
    batchSize,
    holdings: holdingsOf(context),
    clock,
    checkpoint: context.checkpoint,
    scan: (scan) => scanTable(scan, context, cutShort.has(scan)),
    transform: (transform, input) => runTransform(transform, input, commandRunner(context)),
    startReducer: () => context.reducerStarts.push(context.rowCount),
    profile,
    workers: context.workers,
    morselRows: context.host.forcedMorselRows,
    mayStopEarly: (scan) => cutShort.has(scan),
    estimateRows: (scan) => statisticsFor(context)(scan).rows,
    ...overrides,
    // Counting them lists every file, and most plans never ask.
    get reducers() {
      return (reducers ??= reducersFor(plan, context));
    },
  });
  // A GROUP BY or a join runs in one piece. If nothing counted the reducers, it is drawn with those that were SET.
  const picturedReducers = context.host.picturesShuffles
    ? (reducers ?? Math.max(1, context.settings.number('mapreduce.job.reduces')))
    : undefined;
  const { scannedBytes, settings } = context;
  const fixed = settings.number('mapreduce.job.reduces');
  const total = [...scannedBytes.values()].reduce((sum, bytes) => sum + bytes, 0);
  const job = {
    isFetchOnly: !overrides.startReducer && isFetchOnly(plan),
    reducers: reducers ?? (fixed > 0 ? fixed : reducersForBytes(total, context)),
  };
  context.planRuns.push(
    new PlanRun(() => ({ ...describePlan(plan, context, { profile, picturedReducers, scannedBytes }), job })),
  );
}

/** Runs the plan of a query that the user wrote, and notes what its rows show. */
export async function* runWatched(
  plan: Plan,
  context: StatementContext,
  overrides: Partial<ExecutionContext> = {},
): Batches {
  const { notes } = context;
  const rows = new RowWatch(plan, notes.whereClauses, context);
  const profile = new Map();
  const overflowsBefore = signs.overflow;
  yield* runPlan(plan, context, {
    ...overrides,
    profile,
    watch: rows.watch,
    watchPairs: rows.watchPairs,
    needsRows: rows.needsRows,
  });
  notes.add(rows.notes(profile));
  if (signs.overflow !== overflowsBefore) {
    const { planRuns } = context;
    const shown = planRuns.length;
    notes.add(await sumOverflowNotes(plan, (again) => runPlan(again, context, { startReducer() {} })));
    planRuns.length = shown;
  }
  notes.add(await epochUnitNotes(plan, context));
}
