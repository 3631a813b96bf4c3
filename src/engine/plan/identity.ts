import { typeName } from '../types/type.ts';
import type { Value } from '../types/value.ts';
import { type Expression, mapArguments } from './expression.ts';

const keys = new WeakMap<Expression, string>();

function valueKey(value: Value): string {
  if (typeof value === 'string') return `${value.length}'${value}`;
  if (value === null || typeof value !== 'object') return Object.is(value, -0) ? '-0' : String(value);
  return `[${Array.from(value as Iterable<Value>, valueKey).join()}]`;
}

/** Equal for two expressions exactly when they are written alike. It is worked out once for each object. */
export function keyOf(expression: Expression): string {
  if (expression.kind === 'column') return `#${expression.id}`;
  if (expression.kind === 'literal') return `${valueKey(expression.value)}:${typeName(expression.type)}`;
  let key = keys.get(expression);
  if (key === undefined) {
    const name =
      expression.kind === 'cast'
        ? 'cast'
        : expression.kind === 'call'
          ? expression.name
          : expression.operator;
    key = `${name}(${expression.args.map(keyOf).join()}):${typeName(expression.type)}`;
    keys.set(expression, key);
  }
  return key;
}

/** The expressions without duplicates, in order. */
export function distinctExpressions<T extends Expression>(expressions: readonly T[]): T[] {
  const first = new Map<string, T>();
  for (const expression of expressions) {
    const key = keyOf(expression);
    if (!first.has(key)) first.set(key, expression);
  }
  return [...first.values()];
}

/** Replaces columns, by id. */
export function substitute(
  expression: Expression,
  replacements: ReadonlyMap<number, Expression>,
): Expression {
  const visit = (part: Expression): Expression =>
    part.kind === 'column' ? (replacements.get(part.id) ?? part) : mapArguments(part, visit);
  return visit(expression);
}

/** Replaces the largest parts whose `keyOf` is listed. A constant is replaced only if it is the whole. */
export function replaceParts(
  expression: Expression,
  replacements: ReadonlyMap<string, Expression>,
): Expression {
  const visit = (part: Expression): Expression =>
    part.kind === 'literal' && part !== expression
      ? part
      : (replacements.get(keyOf(part)) ?? mapArguments(part, visit));
  return visit(expression);
}
