import { casterFor, wrapperFor } from '../../types/cast.ts';
import { arithmeticType, asDecimalType, convertsImplicitly, narrowestDecimal } from '../../types/coercion.ts';
import { divideTruncating, negateExact, wrapToBigint } from '../../types/exact.ts';
import {
  BIGINT,
  DOUBLE,
  type HiveType,
  isFloating,
  isIntegral,
  isInterval,
  isNumeric,
  typeName,
} from '../../types/type.ts';
import type { Exact } from '../../types/value.ts';
import { scalar } from '../define.ts';
import {
  type Argument,
  ArgumentError,
  type ArithmeticOperator,
  type BoundCall,
  type BoundOperator,
} from '../definition.ts';
import { anything, implicit, optional, WRONG_ARGUMENTS } from '../parameters.ts';
import { bindTimeArithmetic } from './time-arithmetic.ts';

/** In decimal arithmetic a constant counts with the digits that it has, not those that its type allows. */
function decimalOperand({ type, constant }: Argument): HiveType {
  const declared = asDecimalType(type);
  if (constant === undefined || constant === null) return declared;
  return narrowestDecimal(constant as Exact, declared.scale);
}

function refuse(operator: string, args: readonly Argument[]): never {
  const types = args.map(({ type }) => typeName(type).toUpperCase()).join(' and ');
  throw new ArgumentError(WRONG_ARGUMENTS, `The operator ${operator} does not work on ${types}`);
}

export function bindArithmetic(operator: ArithmeticOperator, args: readonly Argument[]): BoundOperator {
  const returns = arithmeticType(operator, args[0]!.type, args[1]!.type) ?? refuse(operator, args);
  if (returns.kind !== 'decimal') return { operator, parameters: [returns, returns], returns };
  const parameters = args.map(decimalOperand);
  return { operator, parameters, returns: arithmeticType(operator, parameters[0]!, parameters[1]!)! };
}

/** Makes the result of integer arithmetic wrap around as its type does. */
export function overflowOf(type: HiveType): (value: Exact) => Exact {
  if (type.kind === 'tinyint' || type.kind === 'smallint' || type.kind === 'int')
    return wrapperFor(type.kind);
  return type.kind === 'bigint' ? wrapToBigint : (value) => value;
}

function bindSign(operator: '+' | '-', args: readonly Argument[]): BoundCall {
  const given = args[0]!.type;
  const keepsType = isNumeric(given) || isInterval(given);
  if (!keepsType && !convertsImplicitly(given, DOUBLE)) refuse(operator, args);
  const type = keepsType ? given : DOUBLE;
  const overflow = overflowOf(type);
  const negate = isFloating(type)
    ? (value: number) => -value
    : (value: Exact) => overflow(negateExact(value));
  return { parameters: [type], returns: type, body: operator === '-' ? negate : casterFor(type, type) };
}

function bindAdditive(operator: '+' | '-', args: readonly Argument[]): BoundCall | BoundOperator {
  if (args.length === 1) return bindSign(operator, args);
  return bindTimeArithmetic(operator, args[0]!.type, args[1]!.type) ?? bindArithmetic(operator, args);
}

export const arithmeticOperators = [
  scalar({
    name: '+',
    usage: 'a + b',
    description:
      'Adds numbers, or an interval to a date or timestamp. Whole numbers wrap around when they overflow.',
    example: ['1 + 2.5', '3.5'],
    takes: [anything, optional(anything)],
    bind: (args) => bindAdditive('+', args),
  }),
  scalar({
    name: '-',
    usage: 'a - b',
    description: 'Subtracts numbers, intervals, dates or timestamps; with one operand, changes its sign.',
    example: ["DATE '2024-03-01' - DATE '2024-02-28'", '2 00:00:00.000000000'],
    takes: [anything, optional(anything)],
    bind: (args) => bindAdditive('-', args),
  }),
  scalar({
    name: '*',
    usage: 'a * b',
    description: 'Multiplies. Whole numbers wrap around when they overflow.',
    example: ['6 * 7', '42'],
    takes: [anything, anything],
    bind: (args) => bindArithmetic('*', args),
  }),
  scalar({
    name: '/',
    usage: 'a / b',
    description: 'Divides, keeping the fraction even of whole numbers. Division by zero gives NULL.',
    example: ['7 / 2', '3.5'],
    takes: [anything, anything],
    bind(args, context) {
      const isExact =
        args.every(({ type }) => isIntegral(type)) &&
        /^(?:latest|0\.13)$/.test(context.setting('hive.compat') ?? '');
      return bindArithmetic('/', isExact ? args.map((operand) => ({ type: decimalOperand(operand) })) : args);
    },
  }),
  scalar({
    name: '%',
    aliases: ['mod'],
    usage: 'a % b',
    description: 'The remainder, with the sign of a.',
    example: ['-7 % 3', '-1'],
    takes: [anything, anything],
    bind: (args) => bindArithmetic('%', args),
  }),
  scalar({
    name: 'div',
    usage: 'a DIV b',
    description: 'Divides whole numbers and drops the fraction.',
    example: ['7 DIV 2', '3'],
    takes: [implicit(BIGINT), implicit(BIGINT)],
    returns: BIGINT,
    body: (a: Exact, b: Exact) => (b === 0 ? null : wrapToBigint(divideTruncating(a, b))),
    onInt64: (a, b) => BigInt.asIntN(64, a / b),
    divides: true,
  }),
  scalar({
    usage: 'negative(a)',
    description: 'The same as -a.',
    example: ['negative(4)', '-4'],
    takes: [anything],
    bind: (args) => bindSign('-', args),
  }),
  scalar({
    usage: 'positive(a)',
    description: 'The same as +a: the number itself.',
    example: ['positive(-4)', '-4'],
    takes: [anything],
    bind: (args) => bindSign('+', args),
  }),
];
