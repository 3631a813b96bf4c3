import { Batch } from '../../columns/batch.ts';
import { constantVector, numericVector } from '../../columns/vector.ts';
import { joinRangeOf } from '../../plan/join-range.ts';
import { columnsOf, type Join } from '../../plan/plan.ts';
import { executionError } from '../../types/error.ts';
import type { Batches } from '../context.ts';
import type { Run } from '../run.ts';
import { buildJoinTable } from './join-table.ts';
import { filtersFor, type KeyFilter, keyFilterOn } from './key-filter.ts';
import { holdsLeft, Matcher } from './matcher.ts';
import { markRows, padUnmatched, rowsMarked } from './pairs.ts';

type Side = 'left' | 'right';

/** Whether a side's rows are put out even without a match. */
function keepsUnmatched({ type }: Join, side: Side): boolean {
  if (side === 'right') return type === 'right' || type === 'full';
  return type !== 'inner' && type !== 'right' && type !== 'semi';
}

function refuseSecondMatch(probeRows: Int32Array, matched: Uint8Array): void {
  if (!probeRows.some((row, at) => matched[row] === 1 || (at > 0 && row === probeRows[at - 1]))) return;
  throw executionError('Scalar subquery expression returns more than one row.', {
    explanation:
      'A subquery that stands for one value must give at most one row. Use an aggregate such as max(), or IN.',
  });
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

/** The joins that only ask whether a left row has a match. */
async function* testRows(plan: Join, matcher: Matcher, stream: Batches): Batches {
  const answer = (left: Batch, marks: Uint8Array): Batch =>
    plan.type === 'mark'
      ? left.beside(new Batch(left.length, [numericVector(marks)]))
      : left.take(rowsMarked(marks, plan.type === 'semi' ? 1 : 0));
  if (!holdsLeft(plan)) {
    for await (const batch of stream) yield answer(batch, await matcher.markStreamed(batch));
    return;
  }
  const marks = new Uint8Array(matcher.table.batch.length);
  for await (const batch of stream) await matcher.markHeld(batch, marks);
  yield answer(matcher.table.batch, marks);
}

/** A hash join. Without keys it goes by a range in its condition or, failing that, is a nested loop. */
export async function* join(plan: Join, run: Run, filters: readonly KeyFilter[]): Batches {
  const [held, streamed]: [Side, Side] = holdsLeft(plan) ? ['left', 'right'] : ['right', 'left'];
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
  const own = plan.keys.flatMap((key, index) => keyFilterOn(key[streamed], table.keyValues!(index), false));
  const stream = run.open(plan[streamed], [
    ...filtersFor(plan[streamed], filters),
    ...(dropsUnmatched ? own : []),
  ]);
  const matcher = new Matcher(plan, table, run.context);
  const isTest = plan.type === 'semi' || plan.type === 'anti' || plan.type === 'mark';
  yield* isTest ? testRows(plan, matcher, stream) : joinRows(plan, matcher, stream, streamed, held);
}
