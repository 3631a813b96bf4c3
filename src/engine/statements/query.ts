import { analyzeQuery } from '../analyzer/query.ts';
import { statisticsFor } from '../execution/scan/statistics.ts';
import { optimize } from '../optimizer/optimize.ts';
import type { Plan } from '../plan/plan.ts';
import type { QueryStatement } from '../syntax/tree/statement.ts';
import type { StatementContext } from './context.ts';
import type { Rows } from './rows.ts';
import { runPlan } from './run-plan.ts';

export function optimizePlan(plan: Plan, context: StatementContext): Plan {
  return context.host.optimize ? optimize(plan, statisticsFor(context)) : plan;
}

export function runQuery({ query }: QueryStatement, context: StatementContext): Rows {
  const { plan, resultFields } = analyzeQuery(query, context);
  return { columns: resultFields, batches: runPlan(optimizePlan(plan, context), context) };
}
