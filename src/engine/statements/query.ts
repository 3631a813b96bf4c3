import { noteSortBy } from '../analyzer/notes/sort-by.ts';
import { analyzeQuery } from '../analyzer/query.ts';
import type { Batches } from '../execution/context.ts';
import { statisticsFor } from '../execution/scan/statistics.ts';
import { optimize } from '../optimizer/optimize.ts';
import type { Plan } from '../plan/plan.ts';
import type { QueryStatement } from '../syntax/tree/statement.ts';
import type { StatementContext } from './context.ts';
import { noteEpochUnits } from './epoch-units.ts';
import type { Rows } from './rows.ts';
import { reducersFor, runPlan } from './run-plan.ts';
import { enforceStrictMode } from './strict-mode.ts';
import { noteFailedConversions } from './text-conversions.ts';
import { noteNumbersAsText } from './text-order.ts';

/** The plan that is to run in place of an analysed one. */
export function optimizePlan(plan: Plan, context: StatementContext): Plan {
  let best: Plan | undefined;
  const optimized = (): Plan => (best ??= optimize(plan, statisticsFor(context)));
  enforceStrictMode(optimized, context);
  return context.host.optimize ? optimized() : plan;
}

/** For a plan that has just run, whose columns are therefore cached. */
export async function noteConversions(plan: Plan, context: StatementContext): Promise<void> {
  await noteFailedConversions(plan, context);
  await noteEpochUnits(plan, context);
}

export function runQuery({ query }: QueryStatement, context: StatementContext): Rows {
  const analyzed = analyzeQuery(query, context);
  const plan = optimizePlan(analyzed.plan, context);
  noteSortBy(query, () => reducersFor(plan, context), context);
  async function* run(): Batches {
    yield* runPlan(plan, context);
    await noteNumbersAsText(analyzed, plan, context);
    await noteConversions(plan, context);
  }
  return { columns: analyzed.resultFields, batches: run() };
}
