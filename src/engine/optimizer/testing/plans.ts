import { analyze } from '../../analyzer/testing/catalog.ts';
import { columnsOf, type Plan } from '../../plan/plan.ts';
import type { Statistics } from '../../plan/statistics.ts';
import { printPlan } from '../../plan/testing/print-plan.ts';
import { verifyPlan } from '../../plan/testing/verify.ts';
import { Estimator } from '../estimator.ts';
import { RULES } from '../optimize.ts';

export function statisticsOf(rows: Readonly<Record<string, number>>): Statistics {
  return ({ table }) => ({ rows: rows[table.name] ?? 10, column: () => undefined });
}

const idsOf = (plan: Plan) =>
  columnsOf(plan)
    .map(({ id }) => id)
    .join();

/** As `optimize`, but checks that the plan is sound, and has the same columns, after each rule. */
export function optimizeChecked(plan: Plan, statistics: Statistics): Plan {
  const estimator = new Estimator(statistics);
  verifyPlan(plan);
  return RULES.reduce((before, rule) => {
    const after = rule(before, estimator);
    verifyPlan(after);
    if (idsOf(after) !== idsOf(before)) throw new Error(`${rule.name} changed the columns`);
    return after;
  }, plan);
}

/** The printed plan of a query, for tables of these sizes. */
export function planOf(query: string, rows: Readonly<Record<string, number>> = {}): string {
  return printPlan(optimizeChecked(analyze(query).plan, statisticsOf(rows)));
}
