import type { ArithmeticOperator } from '../../functions/definition.ts';
import type { Operation } from '../../plan/expression.ts';
import { type DecimalType, type HiveType, isIntegral } from '../../types/type.ts';
import {
  bigintArithmetic,
  decimalArithmetic,
  type ExactOperator,
  naturalScale,
  quotientShift,
} from '../exact-arithmetic.ts';
import type { Source } from '../source.ts';
import {
  anyNull,
  declareResult,
  type Emitter,
  narrowTests,
  NEVER,
  type Operand,
  raise,
  receive,
  SAFE_DIGITS,
} from './operand.ts';

/** A sum of two numbers below this is exact in a double. */
const HALF_SAFE = 2 ** 52;

/** Cuts a result down to its type, wrapping around as Java does. */
function wrap(code: string, type: HiveType): string {
  if (type.kind === 'tinyint') return `(${code}) << 24 >> 24`;
  if (type.kind === 'smallint') return `(${code}) << 16 >> 16`;
  if (type.kind === 'int') return `(${code}) | 0`;
  return type.kind === 'float' ? `Math.fround(${code})` : code;
}

/** Division by zero is NULL in Hive. */
function nullTest(operator: ArithmeticOperator, left: Operand, right: Operand): string {
  const isNull = anyNull([left, right]);
  if (operator !== '/' && operator !== '%') return isNull;
  return isNull === NEVER ? `(${right.value} === 0)` : `(${isNull} || ${right.value} === 0)`;
}

/** How an exact operator is computed: `inline` code in doubles, and a `general` function for larger values. */
interface ExactPlan {
  readonly inline?: string;
  /** The largest result for which `inline` is right. */
  readonly bound: number;
  readonly general: ExactOperator;
}

function planBigint(operator: ArithmeticOperator, left: Operand, right: Operand): ExactPlan {
  return {
    // Adding 0 turns -0 into 0.
    inline: `${left.value} ${operator} ${right.value} + 0`,
    bound: Number.MAX_SAFE_INTEGER,
    general: bigintArithmetic(operator),
  };
}

/**
 * Code for a quotient rounded half away from zero, or NaN if the dividend is too large. Below the bound, the error of
 * the division is less than the distance from any half that the true quotient does not equal.
 */
function roundedQuotient(dividend: string, divisor: string): string {
  const quotient = `${dividend} / ${divisor}`;
  return `Math.abs(${dividend}) < ${HALF_SAFE} ? Math.sign(${quotient}) * Math.round(Math.abs(${quotient})) + 0 : NaN`;
}

function planDecimal(
  { operator, type }: Operation,
  operands: readonly Operand[],
  types: readonly HiveType[],
): ExactPlan {
  const symbol = operator as ArithmeticOperator;
  const [leftType, rightType, resultType] = [...types, type] as [DecimalType, DecimalType, DecimalType];
  const general = decimalArithmetic(symbol, leftType, rightType, resultType);
  const bound = Math.min(HALF_SAFE, 10 ** resultType.precision - 1);
  if (symbol === '/') {
    const shift = quotientShift(leftType, rightType, resultType);
    const inline = roundedQuotient(`${operands[0]!.value} * 1e${shift}`, operands[1]!.value);
    return { inline: shift >= 0 && shift < SAFE_DIGITS ? inline : undefined, bound, general };
  }
  const scale = naturalScale(symbol, leftType, rightType);
  if (symbol === '%' || scale !== resultType.scale) return { bound, general };
  // At most one side is scaled up. Scaled by a power of ten it is even, so exact up to 2^54, and beyond that the
  // result is out of bounds.
  const [left, right] = [leftType, rightType].map((side, i) =>
    symbol === '*' || side.scale === scale
      ? operands[i]!.value
      : `${operands[i]!.value} * 1e${scale - side.scale}`,
  );
  return { inline: `${left} ${symbol} ${right} + 0`, bound, general };
}

function emitExact(
  source: Source,
  type: HiveType,
  operands: readonly Operand[],
  isNull: string,
  plan: ExactPlan,
): Operand {
  const result = declareResult(source, type, isNull);
  const callee = plan.inline
    ? source.rareCallee(plan.general)
    : source.callee('decimal arithmetic', plan.general);
  const general = receive(result, `${callee}(${operands.map(({ value }) => value).join(', ')})`);
  if (plan.inline) {
    const fits = `Math.abs(${result.value} = ${plan.inline}) <= ${plan.bound}`;
    source.line(`if (!${result.isNull} && !(${[...narrowTests(operands), fits].join(' && ')})) ${general}`);
  } else {
    source.line(`if (!${result.isNull}) ${general}`);
  }
  return result;
}

/** Only a sum has more than two operands, and then each partial sum has the type of the whole. */
export function emitArithmetic(emitter: Emitter, operation: Operation): Operand {
  const { args, type } = operation;
  let result = emitter.emit(args[0]!);
  for (let index = 1; index < args.length; index++) {
    const types = [index === 1 ? args[0]!.type : type, args[index]!.type];
    result = emitPair(emitter.source, operation, [result, emitter.emit(args[index]!)], types);
  }
  return result;
}

function emitPair(
  source: Source,
  operation: Operation,
  operands: readonly Operand[],
  types: readonly HiveType[],
): Operand {
  const { type } = operation;
  const operator = operation.operator as ArithmeticOperator;
  const [left, right] = operands as [Operand, Operand];
  const isNull = nullTest(operator, left, right);
  if ((operator === '/' || operator === '%') && operation.args[1]!.kind !== 'literal')
    source.line(`if (${right.value} === 0 && !${right.isNull}) ${raise(source, 'zeroDivisor')}`);
  if (type.kind === 'decimal')
    return emitExact(source, type, operands, isNull, planDecimal(operation, operands, types));
  if (type.kind === 'bigint')
    return emitExact(source, type, operands, isNull, planBigint(operator, left, right));
  const code =
    operator === '*' && isIntegral(type)
      ? `Math.imul(${left.value}, ${right.value})`
      : `${left.value} ${operator} ${right.value}`;
  const value = source.define(wrap(code, type));
  if (isIntegral(type) && operator !== '%')
    source.line(`if (${value} !== ${left.value} ${operator} ${right.value}) ${raise(source, 'overflow')}`);
  return {
    value,
    isNull: isNull === NEVER ? NEVER : source.define(isNull),
    wide: false,
  };
}
