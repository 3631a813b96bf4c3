// JavaScript engines compute `BigInt.asIntN(64, a + b)` in a register, and allocate nothing.
import type { Expression, Operation } from '../../plan/expression.ts';
import { anyNull, type Emitter, NEVER, type Operand } from './operand.ts';

const WRAPPING = new Set(['+', '-', '*', '%']);

/** Whether an expression is BIGINT arithmetic with a 64-bit operand. */
export function isInt64Arithmetic(emitter: Emitter, expression: Expression): expression is Operation {
  return (
    expression.kind === 'operation' &&
    expression.type.kind === 'bigint' &&
    WRAPPING.has(expression.operator) &&
    expression.args.some((argument) => emitter.isInt64(argument))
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
  const { operator, args } = expression;
  return args
    .map((argument) => emitter.emitInt64(argument))
    .reduce((left, right) => {
      const given = anyNull([left, right]);
      // Division by zero is NULL in Hive.
      const isNull = operator === '%' ? source.define(`${given} || ${right.value} === 0n`) : given;
      const value = `BigInt.asIntN(64, ${left.value} ${operator} ${right.value})`;
      return {
        value: source.define(isNull === NEVER ? value : `${isNull} ? 0n : ${value}`),
        isNull,
        wide: false,
      };
    });
}
