import { withOwnDigits } from '../analyzer/fold.ts';
import { type AnalyzedQuery, analyzeQuery } from '../analyzer/query.ts';
import type { Batches } from '../execution/context.ts';
import { statisticsFor } from '../execution/scan/statistics.ts';
import { sortByNote } from '../notes/queries/sort-by.ts';
import { numbersAsTextNotes } from '../notes/values/text-order.ts';
import { optimize } from '../optimizer/optimize.ts';
import { newColumn } from '../plan/columns.ts';
import type { Plan } from '../plan/plan.ts';
import { rewriteUp } from '../plan/traverse.ts';
import type { QueryStatement } from '../syntax/tree/statement.ts';
import type { StatementContext } from './context.ts';
import type { Rows } from './rows.ts';
import { reducersFor, runWatched } from './run-plan.ts';
import { enforceStrictMode } from './strict-mode.ts';

/** The plan that is to run in place of an analysed one. */
export function optimizePlan(plan: Plan, context: StatementContext): Plan {
  let best: Plan | undefined;
  const optimized = (): Plan => (best ??= optimize(plan, statisticsFor(context)));
  enforceStrictMode(optimized, context);
  const { sampleRows: count } = context.host;
  if (count !== undefined) {
    const sampled = rewriteUp(plan, (input) =>
      input.kind === 'scan' ? { kind: 'limit', input, count, offset: 0 } : input,
    );
    return optimize(sampled, statisticsFor(context));
  }
  return context.host.optimize ? optimized() : plan;
}

/** Without FROM, Hive 3.1 prints the constants themselves, so `CAST('1' AS DECIMAL(10,2))` has no trailing zeros. */
function withConstantsAsFetched(analyzed: AnalyzedQuery): AnalyzedQuery {
  const { plan } = analyzed;
  if (plan.kind !== 'project') return analyzed;
  const assignments = plan.assignments.map((assignment) => {
    const expression = withOwnDigits(assignment.expression);
    return expression === assignment.expression
      ? assignment
      : { column: newColumn(assignment.column.name, expression.type), expression };
  });
  const resultFields = analyzed.resultFields.map(({ name }, at) => ({
    name,
    type: assignments[at]!.column.type,
  }));
  return { ...analyzed, plan: { ...plan, assignments }, resultFields };
}

export function runQuery({ query }: QueryStatement, context: StatementContext): Rows {
  const typed = analyzeQuery(query, context);
  const analyzed = query.kind === 'select' && !query.from ? withConstantsAsFetched(typed) : typed;
  const plan = optimizePlan(analyzed.plan, context);
  context.notes.add(sortByNote(query, () => reducersFor(plan, context), context));
  async function* run(): Batches {
    yield* runWatched(plan, context);
    context.notes.add(await numbersAsTextNotes(analyzed, plan, context));
  }
  return { columns: analyzed.resultFields, batches: run() };
}
