// JavaScript engines compute `BigInt.asIntN(64, a + b)` in a register, and allocate nothing.
import { argumentsOf, type Expression } from '../../plan/expression.ts';
import { anyNull, type Emitter, NEVER, type Operand } from './operand.ts';

const WRAPPING = new Set(['+', '-', '*', '%']);

function operatorOf(expression: Expression): string | undefined {
  if (expression.kind === 'call') return expression.int64Operator;
  return expression.kind === 'operation' && WRAPPING.has(expression.operator)
    ? expression.operator
    : undefined;
}

/** Whether an expression is BIGINT arithmetic with a 64-bit operand. */
export function isInt64Arithmetic(emitter: Emitter, expression: Expression): boolean {
  return (
    expression.type.kind === 'bigint' &&
    operatorOf(expression) !== undefined &&
    argumentsOf(expression).some((argument) => emitter.isInt64(argument))
  );
}

/** Emits a BIGINT or DECIMAL as a `bigint`. 64-bit columns are read by `InputReader` instead. */
export function emitAsInt64(emitter: Emitter, expression: Expression): Operand {
  const { source } = emitter;
  if (expression.kind === 'literal' && expression.value !== null)
    return {
      value: source.constant(BigInt(expression.value as number), 'bigint'),
      isNull: NEVER,
      wide: false,
    };
  if (!isInt64Arithmetic(emitter, expression)) {
    const { value, isNull } = emitter.emit(expression);
    return { value: source.define(`${isNull} ? 0n : BigInt(${value})`), isNull, wide: false };
  }
  const operator = operatorOf(expression);
  return argumentsOf(expression)
    .map((argument) => emitter.emitInt64(argument))
    .reduce((left, right) => {
      const given = anyNull([left, right]);
      // Division by zero is NULL in Hive.
      const isNull =
        operator === '%' || operator === '/' ? source.define(`${given} || ${right.value} === 0n`) : given;
      const value = `BigInt.asIntN(64, ${left.value} ${operator} ${right.value})`;
      return {
        value: source.define(isNull === NEVER ? value : `${isNull} ? 0n : ${value}`),
        isNull,
        wide: false,
      };
    });
}
