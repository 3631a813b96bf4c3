import { type Expression, mapArguments } from '../plan/expression.ts';
import type { Plan } from '../plan/plan.ts';
import { mapExpressions, rewriteUp } from '../plan/traverse.ts';

/** Applies `rewrite` to every part of every expression, arguments first. The analyser has settled those of VALUES. */
export function rewriteExpressions(plan: Plan, rewrite: (expression: Expression) => Expression): Plan {
  const visit = (expression: Expression): Expression =>
    expression.kind === 'column' || expression.kind === 'literal'
      ? expression
      : rewrite(mapArguments(expression, visit));
  return rewriteUp(plan, (operator) =>
    operator.kind === 'values' ? operator : mapExpressions(operator, visit),
  );
}
