import { filtered } from '../plan/build.ts';
import { conjunctsOf, isOperation } from '../plan/conditions.ts';
import { type Expression, isVolatile } from '../plan/expression.ts';
import type { Plan } from '../plan/plan.ts';
import { rewriteUp } from '../plan/traverse.ts';
import { costOf } from './cost.ts';

function order(plan: Plan): Plan {
  if (plan.kind !== 'filter' || !isOperation(plan.condition, 'and') || isVolatile(plan.condition))
    return plan;
  const costs = new Map<Expression, number>(conjunctsOf(plan.condition).map((term) => [term, costOf(term)]));
  return filtered(
    plan.input,
    [...costs.keys()].sort((a, b) => costs.get(a)! - costs.get(b)!),
  );
}

/**
 * Each term of an AND sees only the rows that those before it kept, so the cheap ones go first.
 *
 *     Filter b RLIKE 'x+' AND a > 0    =>  Filter a > 0 AND b RLIKE 'x+'
 */
export function orderConditions(plan: Plan): Plan {
  return rewriteUp(plan, order);
}
