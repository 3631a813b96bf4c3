import {
  addMonths,
  dateOfMoment,
  dayOf,
  lastDayOfMonth,
  monthOf,
  onDate,
  secondOfDay,
  weekdayOf,
  yearOf,
} from '../../types/calendar.ts';
import { floorMod } from '../../types/exact.ts';
import { SECONDS_PER_DAY } from '../../types/moment.ts';
import { printDate } from '../../types/print-time.ts';
import { DATE, DOUBLE, INT, isIntegral, STRING } from '../../types/type.ts';
import type { Moment } from '../../types/value.ts';
import { scalar } from '../define.ts';
import { roundDouble } from '../maths/rounding.ts';
import {
  asDate,
  asTimestamp,
  condition,
  integer,
  matching,
  optional,
  text,
  VAGUE_ON_TYPE,
} from '../parameters.ts';
import { constantFormatter, resolutionOf } from './patterns.ts';
import { memoized } from '../../types/memoized.ts';
import { timeFormatterFor } from '../../types/java/format-time.ts';
import { DAY_NAMES } from '../../types/java/time-pattern.ts';

const DATE_PATTERN = 'yyyy-MM-dd';

const isLastDay = (date: number): boolean => dayOf(date + 1) === 1;

function shiftMonths(moment: Moment, months: number, pattern = DATE_PATTERN): string | null {
  const date = dateOfMoment(moment);
  const shifted = addMonths(date, months);
  return (
    timeFormatterFor(pattern)?.(onDate(moment, isLastDay(date) ? lastDayOfMonth(shifted) : shifted)) ?? null
  );
}

function monthsBetween(later: Moment, earlier: Moment, isRounded = true): number {
  const [to, from] = [dateOfMoment(later), dateOfMoment(earlier)];
  const months = (yearOf(to) - yearOf(from)) * 12 + monthOf(to) - monthOf(from);
  if (dayOf(to) === dayOf(from) || (isLastDay(to) && isLastDay(from))) return months;
  const seconds = (dayOf(to) - dayOf(from)) * SECONDS_PER_DAY + secondOfDay(later) - secondOfDay(earlier);
  const exact = months + seconds / (31 * SECONDS_PER_DAY);
  return isRounded ? roundDouble(exact, 8) : exact;
}

const weekdayNamed = memoized((name) =>
  DAY_NAMES.findIndex((day) =>
    [day, day.slice(0, 3), day.slice(0, 2)].some((form) => form.toLowerCase() === name.toLowerCase()),
  ),
);

/** Hive refuses a BIGINT here. */
const days = matching('an INT', (type) => isIntegral(type) && type.kind !== 'bigint', INT);

export const timeShifts = [
  scalar({
    usage: 'date_add(date, days)',
    description: 'The date so many days later.',
    example: ["date_add('2024-02-28', 2)", '2024-03-01'],
    takes: [asDate, days],
    refusals: VAGUE_ON_TYPE,
    returns: DATE,
    body: (date: number, count: number) => (date + count) | 0,
  }),
  scalar({
    usage: 'date_sub(date, days)',
    description: 'The date so many days earlier.',
    example: ["date_sub('2024-03-01', 1)", '2024-02-29'],
    takes: [asDate, days],
    refusals: VAGUE_ON_TYPE,
    returns: DATE,
    body: (date: number, count: number) => (date - count) | 0,
  }),
  scalar({
    usage: 'datediff(end, start)',
    description: 'The days from start to end. Times of day are ignored.',
    example: ["datediff('2024-03-01', '2024-02-01')", '29'],
    takes: [asDate, asDate],
    refusals: VAGUE_ON_TYPE,
    returns: INT,
    body: (end: number, start: number) => (end - start) | 0,
  }),
  scalar({
    usage: 'add_months(date, months[, pattern])',
    description:
      "The date so many months later, as text. A month's last day goes to the new month's last day.",
    example: ["add_months('2023-02-28', 1)", '2023-03-31'],
    takes: [asTimestamp, integer, optional(text)],
    bind: ([, , pattern = { type: STRING, constant: DATE_PATTERN }]) => ({
      returns: STRING,
      body: shiftMonths,
      resolution: resolutionOf(constantFormatter(pattern)),
    }),
  }),
  scalar({
    usage: 'months_between(end, start[, rounded])',
    description: 'The months from start to end. Days left over count as parts of a month of 31 days.',
    example: ["months_between('2024-05-15', '2024-02-15')", '3.0'],
    takes: [asTimestamp, asTimestamp, optional(condition)],
    returns: DOUBLE,
    body: monthsBetween,
  }),
  scalar({
    usage: 'last_day(date)',
    description: "The last day of the date's month, as text.",
    example: ["last_day('2024-02-10')", '2024-02-29'],
    takes: [asDate],
    returns: STRING,
    body: (date: number) => printDate(lastDayOfMonth(date)),
  }),
  scalar({
    usage: 'next_day(date, weekday)',
    description: 'The first later date that falls on a weekday (MO, MON or MONDAY), as text.',
    example: ["next_day('2024-03-09', 'TU')", '2024-03-12'],
    takes: [asDate, text],
    returns: STRING,
    body(date: number, name: string) {
      const weekday = weekdayNamed(name);
      return weekday < 0 ? null : printDate(date + 1 + floorMod(weekday - weekdayOf(date + 1), 7));
    },
  }),
];
