import { folded } from '../analyzer/fold.ts';
import { allOf, anyOf, conjunctsOf, disjunctsOf, FALSE, TRUE } from '../plan/conditions.ts';
import type { Expression, Operation } from '../plan/expression.ts';
import type { Plan } from '../plan/plan.ts';
import { rewriteExpressions } from './rewrite-expressions.ts';

function is(expression: Expression, value: boolean | null): boolean {
  return expression.kind === 'literal' && expression.value === value;
}

function foldConnective(expression: Operation): Expression {
  const isAnd = expression.operator === 'and';
  const terms = isAnd ? conjunctsOf(expression) : disjunctsOf(expression);
  if (terms.some((term) => is(term, !isAnd))) return isAnd ? FALSE : TRUE;
  const open = terms.filter((term) => !is(term, isAnd));
  if (open.length === terms.length && terms.length === expression.args.length) return expression;
  return isAnd ? allOf(open) : anyOf(open);
}

function foldCase(expression: Operation): Expression {
  const { args } = expression;
  const open: Expression[] = [];
  let at = 0;
  for (; at < args.length - 1 && !is(args[at]!, true); at += 2) {
    if (args[at]!.kind !== 'literal') open.push(args[at]!, args[at + 1]!);
  }
  const otherwise = args[at + 1] ?? args[at]!;
  if (open.length === 0) return otherwise;
  return open.length === args.length - 1 ? expression : { ...expression, args: [...open, otherwise] };
}

function fold(written: Expression): Expression {
  const expression = folded(written);
  if (expression.kind !== 'operation') return expression;
  if (expression.operator === 'and' || expression.operator === 'or') return foldConnective(expression);
  return expression.operator === 'case' ? foldCase(expression) : expression;
}

/**
 * Works out what depends on no row, and drops the terms and branches that a constant decides.
 *
 *     Filter a > 2 * 3 AND 1 = 1    =>  Filter a > 6
 */
export function foldConstants(plan: Plan): Plan {
  return rewriteExpressions(plan, fold);
}
