import { joinRangeOf } from '../plan/join-range.ts';
import type { Plan } from '../plan/plan.ts';
import { mapChildren } from '../plan/traverse.ts';
import { type Estimator, SMALL_TABLE } from './estimator.ts';

const SEMI_JOIN_BIAS = 2;

/**
 * A join holds its smaller side in memory. A small right side is held anyway, which keeps the left side's order.
 *
 *     Join (holds right)    =>  Join (holds left)
 *       Scan countries            Scan countries
 *       Scan sales                Scan sales
 */
export function chooseBuildSides(plan: Plan, estimator: Estimator): Plan {
  const result = mapChildren(plan, (input) => chooseBuildSides(input, estimator));
  if (plan.kind !== 'join' || result.kind !== 'join' || plan.type === 'single') return result;
  const right = estimator.rows(plan.right);
  // Only ranges that are held can be indexed.
  if (joinRangeOf(plan, 'right')) return result;
  if (right > SMALL_TABLE && joinRangeOf(plan, 'left')) return { ...result, build: 'left' };
  // Of a semi join's right side only the keys are held, and they then filter the left side at its scan.
  const left = estimator.rows(plan.left) * (plan.type === 'semi' ? SEMI_JOIN_BIAS : 1);
  return right > SMALL_TABLE && left < right ? { ...result, build: 'left' } : result;
}
