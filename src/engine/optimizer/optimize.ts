import type { Plan } from '../plan/plan.ts';
import { pruneColumns } from './prune-columns.ts';

/** A plan with the same columns and rows that is cheaper to run. */
export function optimize(plan: Plan): Plan {
  return pruneColumns(plan);
}
