import { anyOf, disjunctsOf, isOperation } from '../plan/conditions.ts';
import { type Expression, isVolatile, operation } from '../plan/expression.ts';
import { keyOf } from '../plan/identity.ts';
import type { Plan } from '../plan/plan.ts';
import { BOOLEAN } from '../types/type.ts';
import { rewriteExpressions } from './rewrite-expressions.ts';

function gather(expression: Expression): Expression {
  if (!isOperation(expression, 'or')) return expression;
  const lists = new Map<string, Expression[]>();
  const terms: (Expression | Expression[])[] = [];
  for (const term of disjunctsOf(expression)) {
    const [value, constant] = isOperation(term, '=') ? term.args : [];
    if (!value || constant?.kind !== 'literal' || isVolatile(value)) {
      terms.push(term);
      continue;
    }
    const list = lists.get(keyOf(value));
    if (list) list.push(constant);
    else {
      lists.set(keyOf(value), [value, constant]);
      terms.push(lists.get(keyOf(value))!);
    }
  }
  if (terms.length === expression.args.length) return expression;
  return anyOf(
    terms.map((term) =>
      Array.isArray(term) ? operation(term.length > 2 ? 'in' : '=', term, BOOLEAN) : term,
    ),
  );
}

/**
 * `a = 1 OR a = 2` becomes `a IN (1, 2)`: one look-up, however long the list.
 *
 *     Filter a = 1 OR a = 2 OR b    =>  Filter a IN (1, 2) OR b
 */
export function gatherEqualities(plan: Plan): Plan {
  return rewriteExpressions(plan, gather);
}
