import type { Plan } from '../plan/plan.ts';
import { mapChildren } from '../plan/traverse.ts';
import { type Estimator, SMALL_TABLE } from './estimator.ts';

/** A join holds its smaller side in memory. A small right side is held anyway, which keeps the left side's order. */
export function chooseBuildSides(plan: Plan, estimator: Estimator): Plan {
  const result = mapChildren(plan, (input) => chooseBuildSides(input, estimator));
  if (plan.kind !== 'join' || result.kind !== 'join' || plan.type === 'single') return result;
  const right = estimator.rows(plan.right);
  return right > SMALL_TABLE && estimator.rows(plan.left) < right ? { ...result, build: 'left' } : result;
}
