import type { ComparisonOperator } from '../functions/definition.ts';
import { BOOLEAN } from '../types/type.ts';
import { type Expression, literal, type Operation, operation } from './expression.ts';
import type { Join, JoinKey } from './plan.ts';

export const TRUE = literal(true, BOOLEAN);
export const FALSE = literal(false, BOOLEAN);

export function isOperation<Name extends Operation['operator']>(
  expression: Expression,
  operator: Name,
): expression is Operation & { readonly operator: Name } {
  return expression.kind === 'operation' && expression.operator === operator;
}

function operandsOf(operator: 'and' | 'or', expression: Expression, found: Expression[]): Expression[] {
  if (!isOperation(expression, operator)) found.push(expression);
  else for (const operand of expression.args) operandsOf(operator, operand, found);
  return found;
}

/** The parts that AND joins. */
export function conjunctsOf(condition: Expression | undefined): Expression[] {
  return condition ? operandsOf('and', condition, []) : [];
}

/** The parts that OR joins. */
export function disjunctsOf(condition: Expression): Expression[] {
  return operandsOf('or', condition, []);
}

export function allOf(conditions: readonly Expression[]): Expression {
  return conditions.length > 1 ? operation('and', conditions, BOOLEAN) : (conditions[0] ?? TRUE);
}

export function anyOf(conditions: readonly Expression[]): Expression {
  return conditions.length > 1 ? operation('or', conditions, BOOLEAN) : (conditions[0] ?? FALSE);
}

export function not(condition: Expression): Expression {
  return operation('not', [condition], BOOLEAN);
}

export function isNull(value: Expression): Expression {
  return operation('isnull', [value], BOOLEAN);
}

/** The operands have one type already. */
export function comparison(operator: ComparisonOperator, left: Expression, right: Expression): Expression {
  return operation(operator, [left, right], BOOLEAN);
}

function keyCondition({ left, right, nullSafe }: JoinKey): Expression {
  return comparison(nullSafe ? '<=>' : '=', left, right);
}

/** All that must hold for two rows to match, the keys included. */
export function matchConditions(join: Join): Expression[] {
  return [...join.keys.map(keyCondition), ...conjunctsOf(join.condition)];
}

/** The condition as a hash key, if it equates a value from the left with one from the right. */
export function asJoinKey(
  condition: Expression,
  isLeft: (side: Expression) => boolean,
  isRight: (side: Expression) => boolean,
): JoinKey | undefined {
  if (!isOperation(condition, '=') && !isOperation(condition, '<=>')) return undefined;
  const [a, b] = condition.args as [Expression, Expression];
  const nullSafe = condition.operator === '<=>';
  if (isLeft(a) && isRight(b)) return { left: a, right: b, nullSafe };
  return isLeft(b) && isRight(a) ? { left: b, right: a, nullSafe } : undefined;
}
