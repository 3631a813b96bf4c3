import { analyze } from '../../analyzer/testing/catalog.ts';
import { columnsOf, type Plan } from '../../plan/plan.ts';
import type { Statistics } from '../../plan/statistics.ts';
import { printPlan } from '../../plan/testing/print-plan.ts';
import { verifyPlan } from '../../plan/testing/verify.ts';
import { optimize } from '../optimize.ts';

export function statisticsOf(rows: Readonly<Record<string, number>>, distinct?: number): Statistics {
  return ({ table }) => ({
    rows: rows[table.name] ?? 10,
    column: () => (distinct ? { distinct } : undefined),
  });
}

const idsOf = (plan: Plan) =>
  columnsOf(plan)
    .map(({ id }) => id)
    .join();

/** As `optimize`, but checks that the plan is sound, and has the same columns, after each rule. */
export function optimizeChecked(plan: Plan, statistics: Statistics): Plan {
  verifyPlan(plan);
  const optimized = optimize(plan, statistics, (rule, before, after) => {
    verifyPlan(after);
    if (idsOf(after) !== idsOf(before)) throw new Error(`${rule.name} changed the columns`);
  });
  verifyPlan(optimized);
  return optimized;
}

/** The printed plan of a query, for tables of these sizes. */
export function planOf(
  query: string,
  rows: Readonly<Record<string, number>> = {},
  distinct?: number,
): string {
  return printPlan(optimizeChecked(analyze(query).plan, statisticsOf(rows, distinct)));
}
