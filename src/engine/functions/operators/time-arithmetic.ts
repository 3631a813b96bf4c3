import { addMonths, dateOfMoment, onDate } from '../../types/calendar.ts';
import { negateExact } from '../../types/exact.ts';
import { onWallTime } from '../../types/instant.ts';
import { addMoments, momentOf, momentOfNanos, SECONDS_PER_DAY } from '../../types/moment.ts';
import { parseDayTimeInterval, parseYearMonthInterval } from '../../types/parse-time.ts';
import {
  DATE,
  decimalType,
  type HiveType,
  INT,
  INTERVAL_DAY_TIME,
  INTERVAL_YEAR_MONTH,
  isDateOrTimestamp,
  isInstant,
  isIntegral,
  isNumeric,
  isPointInTime,
  isText,
  TIMESTAMP,
} from '../../types/type.ts';
import type { Exact, Moment } from '../../types/value.ts';
import { scalar } from '../define.ts';
import type { Body, BoundCall, ScalarFunction } from '../definition.ts';
import { matching, type Parameter, text } from '../parameters.ts';

function addMonthsToTime(moment: Moment, months: number): Moment {
  return onDate(moment, addMonths(dateOfMoment(moment), months));
}

function addTo(left: HiveType, right: HiveType): [HiveType, (a: never, b: never) => Moment] | undefined {
  if (right.kind === 'interval_day_time') {
    if (isDateOrTimestamp(left)) return [TIMESTAMP, addMoments];
    return isInstant(left) || left.kind === right.kind ? [left, addMoments] : undefined;
  }
  if (right.kind !== 'interval_year_month') return undefined;
  if (left.kind === 'date') return [DATE, addMonths];
  if (left.kind === 'timestamp') return [TIMESTAMP, addMonthsToTime];
  if (isInstant(left)) return [left, onWallTime(left, addMonthsToTime)];
  return left.kind === right.kind ? [left, (a: number, b: number) => (a + b) | 0] : undefined;
}

/** Undefined if the operands are not a pair of times or intervals that Hive adds or subtracts. */
export function bindTimeArithmetic(
  operator: '+' | '-',
  left: HiveType,
  right: HiveType,
): BoundCall | undefined {
  if (operator === '-' && isPointInTime(left) && isPointInTime(right)) {
    const type = [left, right].find(isInstant) ?? TIMESTAMP;
    const body = (a: Moment, b: Moment): Moment => addMoments(a, negateExact(b));
    return { parameters: [type, type], returns: INTERVAL_DAY_TIME, body };
  }
  const isReversed = operator === '+' && isPointInTime(right);
  const addition = isReversed ? addTo(right, left) : addTo(left, right);
  if (!addition) return undefined;
  const [returns, add] = addition;
  if (isReversed) return { parameters: [left, returns], returns, body: (a, b) => add(b, a) };
  const body: Body = operator === '+' ? add : (a, b) => add(a, negateExact(b) as never);
  return { parameters: [returns, right], returns, body };
}

const count = matching('a whole number', (type) => isIntegral(type) || isText(type), INT);
const nanoseconds = matching('a number', (type) => isNumeric(type) || isText(type), decimalType(28, 9));

function interval(
  unit: string,
  amount: Parameter,
  returns: HiveType,
  body: Body,
  [sample, result]: [string, string],
): ScalarFunction {
  return scalar({
    name: `interval ${unit}`,
    usage: `INTERVAL amount ${unit.toUpperCase()}`,
    description: 'A length of time, to add to or subtract from a date or timestamp.',
    example: [`INTERVAL '${sample}' ${unit.toUpperCase()}`, result],
    takes: [amount],
    returns,
    body,
  });
}

export const intervalLiterals = [
  interval('year', count, INTERVAL_YEAR_MONTH, (years: number) => Math.imul(years, 12), ['2', '2-0']),
  interval('month', count, INTERVAL_YEAR_MONTH, Number, ['14', '1-2']),
  interval('year to month', text, INTERVAL_YEAR_MONTH, parseYearMonthInterval, ['1-6', '1-6']),
  interval('day', count, INTERVAL_DAY_TIME, (days: number) => momentOf(days * SECONDS_PER_DAY, 0), [
    '7',
    '7 00:00:00.000000000',
  ]),
  interval('hour', count, INTERVAL_DAY_TIME, (hours: number) => momentOf(hours * 3600, 0), [
    '25',
    '1 01:00:00.000000000',
  ]),
  interval('minute', count, INTERVAL_DAY_TIME, (minutes: number) => momentOf(minutes * 60, 0), [
    '90',
    '0 01:30:00.000000000',
  ]),
  interval('second', nanoseconds, INTERVAL_DAY_TIME, (nanos: Exact) => momentOfNanos(BigInt(nanos)), [
    '1.5',
    '0 00:00:01.500000000',
  ]),
  interval('day to second', text, INTERVAL_DAY_TIME, parseDayTimeInterval, [
    '1 2:3:4',
    '1 02:03:04.000000000',
  ]),
];
