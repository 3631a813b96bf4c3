import { type Expression, type Literal, literal } from '../plan/expression.ts';
import type { CallNode, ExpressionNode, IntervalNode, NumberNode, StringNode } from '../syntax/tree/query.ts';
import { casterFor } from '../types/cast.ts';
import { subtractExact } from '../types/exact.ts';
import { readDecimal } from '../types/parse-number.ts';
import {
  BIGINT,
  decimalType,
  DOUBLE,
  type HiveType,
  INT,
  isFloating,
  MAX_PRECISION,
  STRING,
} from '../types/type.ts';
import type { Exact } from '../types/value.ts';
import type { Analysis } from './analysis.ts';
import { applyBuiltIn } from './binding.ts';

function read(text: string, type: HiveType): Literal | undefined {
  const value = casterFor(STRING, type)(text);
  return value === null ? undefined : literal(value, type);
}

/** Its type has just the digits that it needs: 1.50 is a DECIMAL(2,1). */
function decimalLiteral(digits: string): Literal | undefined {
  const written = readDecimal(digits);
  if (!written) return undefined;
  const all = String(written.unscaled);
  if (all === '0') return literal(0, decimalType(1, 0));
  const trailingZeros = all.length - all.replace(/0+$/, '').length;
  const whole = Math.max(0, all.length - written.scale);
  if (whole > MAX_PRECISION) return undefined;
  const scale = Math.min(Math.max(0, written.scale - trailingZeros), MAX_PRECISION - whole);
  return read(digits, decimalType(whole + scale, scale));
}

function untypedNumber(digits: string): Literal | undefined {
  if (/^\d{1,9}$/.test(digits)) return literal(Number(digits), INT);
  if (/e/i.test(digits)) return read(digits, DOUBLE);
  const whole = digits.includes('.') ? undefined : (read(digits, INT) ?? read(digits, BIGINT));
  return whole ?? decimalLiteral(digits) ?? read(digits, DOUBLE);
}

export function numberLiteral({ digits, suffix, span }: NumberNode, analysis: Analysis): Literal {
  const number = !suffix
    ? untypedNumber(digits)
    : suffix === 'decimal'
      ? (decimalLiteral(digits) ?? literal(null, decimalType(1, 0)))
      : read(digits, { kind: suffix });
  if (number) return number;
  throw analysis.error(`Invalid numerical constant '${analysis.textOf(span)}'`, {
    code: 10029,
    span,
    explanation: `The suffix asks for a ${suffix?.toUpperCase()}, which cannot hold ${digits}.`,
  });
}

export function isNegativeNumber(node: ExpressionNode): node is CallNode & { args: [NumberNode] } {
  return (
    node.kind === 'call' &&
    node.name.text === '-' &&
    node.args.length === 1 &&
    node.args[0]!.kind === 'number'
  );
}

/** A long VALUES may hold thousands, so they do not go through the compiler as other constants do. */
export function negativeNumber(node: NumberNode, analysis: Analysis): Literal {
  const { value, type } = numberLiteral(node, analysis);
  return literal(isFloating(type) ? -(value as number) : subtractExact(0, value as Exact), type);
}

const SAMPLE_TIMES = {
  date: '2020-01-31',
  timestamp: '2020-01-31 23:59:00',
  timestamplocaltz: '2020-01-31 23:59:00 Europe/Rome',
};

export function stringLiteral({ value, prefix, span }: StringNode, analysis: Analysis): Literal {
  if (!prefix) return literal(value, STRING);
  const type = analysis.inZone({ kind: prefix });
  analysis.report({ kind: 'constant', text: value, type, span });
  const time = read(value, type);
  if (time) return time;
  throw analysis.error(`Unable to convert ${prefix} literal string to ${prefix} value.`, {
    span,
    explanation: `Write it as ${prefix.toUpperCase()} '${SAMPLE_TIMES[prefix]}'.`,
  });
}

export function intervalOf(amount: Expression, { unit, span }: IntervalNode, analysis: Analysis): Expression {
  const interval = applyBuiltIn(`interval ${unit}`, [amount], { span }, analysis);
  const isUnreadable =
    amount.kind === 'literal' &&
    amount.value !== null &&
    interval.kind === 'literal' &&
    interval.value === null;
  if (!isUnreadable) return interval;
  throw analysis.error(`Unable to convert interval literal '${analysis.textOf(span)}' to interval value.`, {
    span,
    explanation:
      "Intervals are written as INTERVAL '3' DAY, '1-6' YEAR TO MONTH or '3 12:30:00' DAY TO SECOND.",
  });
}
