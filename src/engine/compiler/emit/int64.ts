// JavaScript engines compute `BigInt.asIntN(64, a + b)` in a register, and allocate nothing.
import { numberAt } from '../../columns/words.ts';
import { argumentsOf, type Call, type Expression, type Operation } from '../../plan/expression.ts';
import { emitCase, emitCoalesce, resultsOf } from './logic.ts';
import { anyNull, type Emitter, NEVER, type Operand } from './operand.ts';

const WRAPPING = new Set(['+', '-', '*', '%']);

function hasInt64Form(expression: Expression): boolean {
  if (expression.kind === 'call') return expression.onInt64 !== undefined;
  return expression.kind === 'operation' && WRAPPING.has(expression.operator);
}

/** Whether an expression is BIGINT arithmetic with a 64-bit operand, or a choice with such a result. */
export function isInt64Arithmetic(emitter: Emitter, expression: Expression): boolean {
  const operands = hasInt64Form(expression) ? argumentsOf(expression) : resultsOf(expression);
  return expression.type.kind === 'bigint' && operands.some((operand) => emitter.isInt64(operand));
}

/** Division by zero is NULL in Hive. */
function emitResult(
  { source }: Emitter,
  operands: readonly Operand[],
  divides: boolean,
  value: string,
): Operand {
  const given = anyNull(operands);
  const isNull = divides ? source.define(`${given} || ${operands[1]!.value} === 0n`) : given;
  return {
    value: source.define(isNull === NEVER ? value : `${isNull} ? 0n : ${value}`),
    isNull,
    wide: false,
  };
}

function emitCall(emitter: Emitter, { name, args, onInt64, divides = false }: Call): Operand {
  const operands = args.map((argument) => emitter.emitInt64(argument));
  const callee = emitter.source.callee(`${name} on 64 bits`, onInt64);
  return emitResult(
    emitter,
    operands,
    divides,
    `${callee}(${operands.map(({ value }) => value).join(', ')})`,
  );
}

function emitOperation(emitter: Emitter, operation: Operation): Operand {
  const { operator, args } = operation;
  const emitOperand = (operand: Expression): Operand => emitter.emitInt64(operand);
  if (!WRAPPING.has(operator))
    return (operator === 'case' ? emitCase : emitCoalesce)(emitter, operation, emitOperand, '0n');
  return args
    .map(emitOperand)
    .reduce((left, right) =>
      emitResult(
        emitter,
        [left, right],
        operator === '%',
        `BigInt.asIntN(64, ${left.value} ${operator} ${right.value})`,
      ),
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
  if (isInt64Arithmetic(emitter, expression))
    return expression.kind === 'call'
      ? emitCall(emitter, expression)
      : emitOperation(emitter, expression as Operation);
  const { value, isNull } = emitter.emit(expression);
  return { value: source.define(`${isNull} ? 0n : BigInt(${value})`), isNull, wide: false };
}

const CELL = new BigInt64Array(1);
const CELL_WORDS = new Int32Array(CELL.buffer);

/** The nearest double to a 64-bit BIGINT. It goes through memory, since `Number` would need the `bigint` on the heap. */
export function emitInt64AsDouble(emitter: Emitter, bigint: Expression): Operand {
  const { source } = emitter;
  const { value, isNull } = emitter.emitInt64(bigint);
  source.line(`${source.constant(CELL)}[0] = ${value};`);
  const double = `${source.callee('words as number', numberAt)}(${source.constant(CELL_WORDS)}, 0)`;
  return { value: source.define(double), isNull, wide: false };
}
