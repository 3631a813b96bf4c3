import { Batch } from '../../columns/batch.ts';
import { constantVector, numericVector } from '../../columns/vector.ts';
import { joinRangeOf } from '../../plan/join-range.ts';
import { columnsOf, type Join } from '../../plan/plan.ts';
import { executionError, type HiveError } from '../../types/error.ts';
import type { Batches } from '../context.ts';
import type { Run } from '../run.ts';
import { buildJoinTable } from './join-table.ts';
import { filtersFor, type KeyFilter, keyFilterOn } from './key-filter.ts';
import { holdsLeft, Matcher } from './matcher.ts';
import { markRows, padUnmatched, rowsMarked } from './pairs.ts';

/** What a join's hash table and lists take for each row that it holds. */
export const BYTES_PER_HELD_ROW = 32;

/** With more keys a hash table could outgrow its WebAssembly memory of 2 GB, whatever the budget. */
export const MOST_HELD_ROWS = 20_000_000;

export type Side = 'left' | 'right';

export function sidesOf(plan: Join): [held: Side, streamed: Side] {
  return holdsLeft(plan) ? ['left', 'right'] : ['right', 'left'];
}

/** Whether a join only asks if a left row has a match. */
export function isTest({ type }: Join): boolean {
  return type === 'semi' || type === 'anti' || type === 'mark';
}

/** Whether a side's rows are put out even without a match. */
export function keepsUnmatched({ type }: Join, side: Side): boolean {
  if (side === 'right') return type === 'right' || type === 'full';
  return type !== 'inner' && type !== 'right' && type !== 'semi';
}

export function secondMatchError(): HiveError {
  return executionError('Scalar subquery expression returns more than one row.', {
    explanation:
      'A subquery that stands for one value must give at most one row. Use an aggregate such as max(), or IN.',
  });
}

function refuseSecondMatch(probeRows: Int32Array, matched: Uint8Array): void {
  if (!probeRows.some((row, at) => matched[row] === 1 || (at > 0 && row === probeRows[at - 1]))) return;
  throw secondMatchError();
}

/** The joins that put out the columns of both sides. */
async function* joinRows(plan: Join, matcher: Matcher, stream: Batches, streamed: Side, held: Side): Batches {
  const heldMatched = keepsUnmatched(plan, held) ? new Uint8Array(matcher.table.batch.length) : undefined;
  for await (const batch of stream) {
    const extended = heldMatched ? undefined : await matcher.extend(batch, keepsUnmatched(plan, streamed));
    if (extended) {
      yield extended;
      continue;
    }
    const matched = keepsUnmatched(plan, streamed) ? new Uint8Array(batch.length) : undefined;
    let padded = 0;
    for await (const pairs of matcher.matches(batch)) {
      if (plan.type === 'single') refuseSecondMatch(pairs.probeRows, matched!);
      if (heldMatched) markRows(heldMatched, pairs.buildRows);
      if (matched) markRows(matched, pairs.probeRows);
      yield matcher.join(batch, matched ? padUnmatched(pairs, matched, padded) : pairs);
      padded = pairs.finished;
    }
  }
  if (!heldMatched) return;
  const buildRows = rowsMarked(heldMatched, 0);
  const nulls = columnsOf(plan[streamed]).map(({ type }) => constantVector(type, null, buildRows.length));
  yield matcher.beside(new Batch(buildRows.length, nulls), buildRows);
}

/** The rows of a join that `isTest`, given 1 for each left row with a match. */
export function answerByMarks(plan: Join, left: Batch, marks: Uint8Array): Batch {
  return plan.type === 'mark'
    ? left.beside(new Batch(left.length, [numericVector(marks)]))
    : left.take(rowsMarked(marks, plan.type === 'semi' ? 1 : 0));
}

/** The joins that only ask whether a left row has a match. */
async function* testRows(plan: Join, matcher: Matcher, stream: Batches): Batches {
  if (!holdsLeft(plan)) {
    for await (const batch of stream) yield answerByMarks(plan, batch, await matcher.markStreamed(batch));
    return;
  }
  const marks = new Uint8Array(matcher.table.batch.length);
  for await (const batch of stream) await matcher.markHeld(batch, marks);
  yield answerByMarks(plan, matcher.table.batch, marks);
}

/** A hash join. Without keys it goes by a range in its condition or, failing that, is a nested loop. */
export async function* join(plan: Join, run: Run, filters: readonly KeyFilter[]): Batches {
  const [held, streamed] = sidesOf(plan);
  const keys = plan.keys.map((key) => ({ expression: key[held], nullSafe: key.nullSafe }));
  const table = await buildJoinTable(
    {
      plan: plan[held],
      keys,
      sought: plan.keys.map((key) => key[streamed]),
      range: joinRangeOf(plan, held),
      filters: filtersFor(plan[held], filters),
    },
    run,
  );

  const dropsUnmatched = !keepsUnmatched(plan, streamed);
  if (table.batch.length === 0 && dropsUnmatched) return;
  const own = dropsUnmatched
    ? plan.keys.flatMap((key, index) => keyFilterOn(key[streamed], table.keyValues!(index), false))
    : [];
  const stream = run.open(plan[streamed], [...filtersFor(plan[streamed], filters), ...own]);
  const matcher = new Matcher(plan, table, run.context);
  yield* isTest(plan) ? testRows(plan, matcher, stream) : joinRows(plan, matcher, stream, streamed, held);
}
