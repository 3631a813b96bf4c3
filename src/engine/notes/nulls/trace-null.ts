import type { AnalysisContext } from '../../analyzer/context.ts';
import { analyzeQuery } from '../../analyzer/query.ts';
import type { Batch } from '../../columns/batch.ts';
import { valueAt } from '../../columns/vector.ts';
import { compilePredicate } from '../../compiler/evaluate.ts';
import { resolvePath } from '../../hdfs/path.ts';
import { passThrough, projected } from '../../plan/build.ts';
import { allOf, comparison } from '../../plan/conditions.ts';
import { type Column, isVolatile, literal } from '../../plan/expression.ts';
import { columnsOf, type Plan } from '../../plan/plan.ts';
import { type Origin, traceColumn } from '../../plan/provenance.ts';
import { expressionsOf, someOperator } from '../../plan/traverse.ts';
import type { Query } from '../../syntax/tree/query.ts';
import type { Value } from '../../types/value.ts';
import type { NoteContext } from '../context.ts';
import { explainNull } from './explain-null.ts';

/** Why a cell of a result is NULL and, if it was read from a text file, where. */
export interface NullStory {
  readonly reason: string;
  readonly source?: { readonly path: string; readonly lineNumber: number; readonly line: string };
}

/** A cell among a query's rows, which may since have been sorted or filtered. */
export interface ResultCell {
  readonly batches: readonly Batch[];
  readonly row: number;
  readonly column: number;
}

type RunPlan = (plan: Plan) => AsyncIterable<Batch>;

const LINE_CHARACTERS = 2000;
const CHANGED = { reason: 'The data has changed since this query ran. Execute it again to trace this NULL.' };

function isRepeatable(plan: Plan): boolean {
  return !someOperator(plan, (each) => each.kind === 'transform' || expressionsOf(each).some(isVolatile));
}

/** A test for the rows that equal the cell's, and how many of those come before it. */
function findTwins(
  { batches, row }: ResultCell,
  columns: readonly Column[],
): { select: (batch: Batch) => Int32Array; earlier: number } {
  let [at, place] = [0, row];
  while (place >= batches[at]!.length) place -= batches[at++]!.length;
  const own = batches[at]!;
  const tests = columns.map((column, index) =>
    comparison('<=>', column, literal(valueAt(own.column(index), place), column.type)),
  );
  const select = compilePredicate(allOf(tests), columns);
  const above = [...batches.slice(0, at), own.slice(0, place)];
  return { select, earlier: above.reduce((sum, batch) => sum + select(batch).length, 0) };
}

async function marksOf(
  plan: Plan,
  cell: ResultCell,
  columns: readonly Column[],
  run: RunPlan,
): Promise<Value[] | undefined> {
  const { select, earlier } = findTwins(cell, columns);
  let before = earlier;
  for await (const batch of run(plan)) {
    const twins = select(batch);
    if (before < twins.length)
      return batch
        .columns()
        .slice(columns.length)
        .map((vector) => valueAt(vector, twins[before]!));
    before -= twins.length;
  }
  return undefined;
}

/** Runs the query again with each row's file and place carried along, so that the first run pays nothing for this. */
export async function traceNull(
  query: Query,
  cell: ResultCell,
  context: NoteContext & AnalysisContext,
  run: RunPlan,
): Promise<NullStory> {
  const { plan } = analyzeQuery(query, context);
  const columns = columnsOf(plan);
  const origins: Origin[] = [];
  if (!isRepeatable(plan))
    return { reason: 'This query may give other rows each time, so its NULLs cannot be traced.' };
  const traced = traceColumn(plan, columns[cell.column]!, origins);
  if (!traced || origins.length === 0) {
    return {
      reason:
        'The query computes this value. Most operators and functions give NULL for a NULL, or for a value that they cannot use.',
    };
  }
  const marks = await marksOf(
    projected(traced.plan, [...columns, ...traced.marks].map(passThrough)),
    cell,
    columns,
    run,
  );
  if (!marks) return CHANGED;
  const [origin, file, row] = marks as [number | null, string, number];
  if (origin === null) {
    return {
      reason:
        'No row of a table is behind this value: an outer join found no match, or the query itself gives NULL here.',
    };
  }
  const path = resolvePath(file, '/');
  const found = await explainNull({ ...origins[origin]!, path, row }, context);
  if (!found) return { reason: `It is stored as NULL in row ${row + 1} of ${path}.` };
  const source = { path, lineNumber: found.lineNumber, line: found.line.slice(0, LINE_CHARACTERS) };
  return found.reason ? { reason: found.reason, source } : CHANGED;
}
