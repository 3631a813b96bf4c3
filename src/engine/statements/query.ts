import { analyzeQuery } from '../analyzer/query.ts';
import type { Batches } from '../execution/context.ts';
import { statisticsFor } from '../execution/scan/statistics.ts';
import { sortByNote } from '../notes/queries/sort-by.ts';
import { numbersAsTextNotes } from '../notes/values/text-order.ts';
import { optimize } from '../optimizer/optimize.ts';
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

export function runQuery({ query }: QueryStatement, context: StatementContext): Rows {
  const analyzed = analyzeQuery(query, context);
  const plan = optimizePlan(analyzed.plan, context);
  context.notes.add(sortByNote(query, () => reducersFor(plan, context), context));
  async function* run(): Batches {
    yield* runWatched(plan, context);
    context.notes.add(await numbersAsTextNotes(analyzed, plan, context));
  }
  return { columns: analyzed.resultFields, batches: run() };
}
