import type { Body, Operator, Shortcuts } from '../functions/definition.ts';
import type { HiveType } from '../types/type.ts';
import type { Value } from '../types/value.ts';

/** After analysis a column is its id, unique within the statement. Its name only serves EXPLAIN and notes. */
export interface Column {
  readonly kind: 'column';
  readonly id: number;
  readonly name: string;
  readonly type: HiveType;
}

export interface Literal {
  readonly kind: 'literal';
  readonly value: Value;
  readonly type: HiveType;
}

export interface Cast {
  readonly kind: 'cast';
  readonly args: readonly [Expression];
  readonly type: HiveType;
}

export interface Operation {
  readonly kind: 'operation';
  readonly operator: Operator;
  readonly args: readonly Expression[];
  readonly type: HiveType;
}

/** Two calls with the same name, type and arguments are the same, so `body` depends on nothing else. */
export interface Call extends Shortcuts {
  readonly kind: 'call';
  readonly name: string;
  readonly args: readonly Expression[];
  readonly type: HiveType;
  readonly body: Body;
  readonly takesNulls?: boolean;
  readonly volatile?: boolean;
}

/** Typed, with every cast written out. */
export type Expression = Column | Literal | Cast | Operation | Call;

export function literal(value: Value, type: HiveType): Literal {
  return { kind: 'literal', value, type };
}

export function operation(operator: Operator, args: readonly Expression[], type: HiveType): Operation {
  return { kind: 'operation', operator, args, type };
}

export function argumentsOf(expression: Expression): readonly Expression[] {
  return expression.kind === 'column' || expression.kind === 'literal' ? [] : expression.args;
}

/** The expression with `change` applied to each argument; the same object if none changed. */
export function mapArguments(
  expression: Expression,
  change: (argument: Expression) => Expression,
): Expression {
  const before = argumentsOf(expression);
  const args = before.map((argument) => change(argument));
  return args.every((argument, i) => argument === before[i])
    ? expression
    : ({ ...expression, args } as Expression);
}

/** The columns that the expressions read, by id. */
export function columnsIn(
  expressions: readonly Expression[],
  found = new Map<number, Column>(),
): Map<number, Column> {
  for (const expression of expressions) {
    if (expression.kind === 'column') found.set(expression.id, expression);
    else columnsIn(argumentsOf(expression), found);
  }
  return found;
}

export function callsFunction(expression: Expression): boolean {
  return expression.kind === 'call' || argumentsOf(expression).some(callsFunction);
}

export function isVolatile(expression: Expression): boolean {
  return (
    (expression.kind === 'call' && expression.volatile === true) || argumentsOf(expression).some(isVolatile)
  );
}
