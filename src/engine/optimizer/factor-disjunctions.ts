import { allOf, anyOf, conjunctsOf, disjunctsOf, isOperation } from '../plan/conditions.ts';
import { type Expression, isVolatile } from '../plan/expression.ts';
import { keyOf } from '../plan/identity.ts';
import type { Plan } from '../plan/plan.ts';
import { rewriteExpressions } from './rewrite-expressions.ts';

function factor(expression: Expression): Expression {
  if (!isOperation(expression, 'or')) return expression;
  const branches = disjunctsOf(expression).map((branch) => conjunctsOf(branch));
  let shared = branches[0]!.filter((term) => !isVolatile(term));
  for (const branch of branches) {
    const keys = new Set(branch.map(keyOf));
    shared = shared.filter((term) => keys.has(keyOf(term)));
    if (shared.length === 0) return expression;
  }
  const sharedKeys = new Set(shared.map(keyOf));
  const rests = branches.map((branch) => branch.filter((term) => !sharedKeys.has(keyOf(term))));
  return allOf(rests.some((rest) => rest.length === 0) ? shared : [...shared, anyOf(rests.map(allOf))]);
}

/**
 * `(a AND b) OR (a AND c)` becomes `a AND (b OR c)`, which frees a join key that every branch repeats.
 *
 *     Filter (k = j AND a) OR (k = j AND b)    =>  Filter k = j AND (a OR b)
 */
export function factorDisjunctions(plan: Plan): Plan {
  return rewriteExpressions(plan, factor);
}
