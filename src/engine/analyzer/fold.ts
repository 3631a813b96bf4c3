import { evaluateConstant } from '../compiler/evaluate.ts';
import { argumentsOf, type Expression, literal } from '../plan/expression.ts';
import { narrowestDecimal } from '../types/coercion.ts';
import { type HiveType, sameType } from '../types/type.ts';
import type { Exact } from '../types/value.ts';

/** The expression's value, if all of its arguments are literals. */
export function folded(expression: Expression): Expression {
  if (expression.kind === 'column' || expression.kind === 'literal') return expression;
  if (expression.kind === 'call' && expression.volatile) return expression;
  if (!argumentsOf(expression).every(({ kind }) => kind === 'literal')) return expression;
  try {
    return literal(evaluateConstant(expression), expression.type);
  } catch {
    // The failing expression may stand in a branch that no row takes, so the error is left to run time.
    return expression;
  }
}

export function castTo(expression: Expression, type: HiveType): Expression {
  if (sameType(expression.type, type)) return expression;
  return folded({ kind: 'cast', args: [expression], type });
}

/** Hive 3.1 types a DECIMAL constant by its digits, so `CAST(1 AS DECIMAL(5,2))` prints as 1. */
export function withOwnDigits(expression: Expression): Expression {
  const { type } = expression;
  if (expression.kind !== 'literal' || expression.value === null || type.kind !== 'decimal')
    return expression;
  return castTo(expression, narrowestDecimal(expression.value as Exact, type.scale));
}
