import { allOf, anyOf, isOperation, not } from '../plan/conditions.ts';
import type { Expression } from '../plan/expression.ts';
import type { Plan } from '../plan/plan.ts';
import { rewriteExpressions } from './rewrite-expressions.ts';

/** `NOT a < b` stays as it is: it differs from `a >= b` for NaN. */
function negated(condition: Expression): Expression {
  if (condition.kind !== 'operation') return not(condition);
  switch (condition.operator) {
    case 'not':
      return condition.args[0]!;
    case 'and':
      return anyOf(condition.args.map(negated));
    case 'or':
      return allOf(condition.args.map(negated));
    case 'isnull':
      return { ...condition, operator: 'isnotnull' };
    case 'isnotnull':
      return { ...condition, operator: 'isnull' };
    default:
      return not(condition);
  }
}

/**
 * Moves NOT inside AND and OR, so that other rules see each term by itself.
 *
 *     Filter NOT (a OR b IS NULL)    =>  Filter NOT a AND b IS NOT NULL
 */
export function pushNegations(plan: Plan): Plan {
  return rewriteExpressions(plan, (expression) =>
    isOperation(expression, 'not') ? negated(expression.args[0]!) : expression,
  );
}
