import {
  dateOf,
  dateOfMoment,
  dayOf,
  momentOfDate,
  monthOf,
  secondOfDay,
  weekdayOf,
  yearOf,
} from '../../types/calendar.ts';
import { negateExact } from '../../types/exact.ts';
import { onWallTime } from '../../types/instant.ts';
import { momentOf, SECONDS_PER_DAY, secondsOf } from '../../types/moment.ts';
import { printDate } from '../../types/print-time.ts';
import { INT, isInstant, isNumeric, STRING } from '../../types/type.ts';
import type { Moment } from '../../types/value.ts';
import { type Manual, scalar } from '../define.ts';
import { ArgumentError, type ScalarFunction } from '../definition.ts';
import { bindNumberTruncation } from '../maths/rounding.ts';
import {
  asDate,
  asTimestamp,
  asTimestampOrInstant,
  either,
  integer,
  number,
  ofKind,
  optional,
  type Parameter,
  text,
  VAGUE,
  WRONG_ARGUMENTS,
} from '../parameters.ts';
import { dayOfWeek, isoWeek } from '../../types/weeks.ts';

const SAMPLE = "'2024-08-09 14:30:45'";

interface Field extends Pick<Manual, 'aliases'> {
  readonly meaning: string;
  readonly ofSample: string;
  readonly of: Parameter;
  readonly read: (time: never) => number;
  /** The kind of interval that has this field too, and how to read it from the interval's length. */
  readonly interval?: readonly ['interval_year_month' | 'interval_day_time', (length: number) => number];
}

function field(name: string, { aliases, meaning, ofSample, of, read, interval }: Field): ScalarFunction {
  return scalar({
    usage: `${name}(time)`,
    aliases,
    description: `${meaning} of a date, a timestamp${interval ? ', an interval' : ''} or text that begins yyyy-MM-dd.`,
    example: [`${name}(${SAMPLE})`, ofSample],
    takes: [interval ? either(of, ofKind(interval[0])) : of],
    bind([time]) {
      if (time!.type.kind !== interval?.[0]) return { returns: INT, body: read };
      const lengthOf = interval[0] === 'interval_year_month' ? Number : wholeSeconds;
      return { returns: INT, body: (length: Moment) => Math.trunc(interval[1](lengthOf(length))) + 0 };
    },
  });
}

function wholeSeconds(length: Moment): number {
  return length < 0 ? -secondsOf(negateExact(length)) : secondsOf(length);
}

const startOfYear = (date: number): number => dateOf(yearOf(date), 1, 1);
const startOfQuarter = (date: number): number =>
  dateOf(yearOf(date), monthOf(date) - ((monthOf(date) - 1) % 3), 1);
const startOfMonth = (date: number): number => date - dayOf(date) + 1;

function floorTo(unit: string, ofSample: string, body: (moment: Moment) => Moment): ScalarFunction {
  return scalar({
    usage: `floor_${unit}(time)`,
    description: `The start of the ${unit}. Also written FLOOR(time TO ${unit.toUpperCase()}).`,
    example: [`floor_${unit}(TIMESTAMP ${SAMPLE})`, ofSample],
    takes: [asTimestampOrInstant],
    refusals: VAGUE,
    bind: ([time]) => ({
      returns: time!.type,
      body: isInstant(time!.type) ? onWallTime(time!.type, body) : body,
    }),
  });
}

const byDate = (start: (date: number) => number) => (moment: Moment) =>
  momentOfDate(start(dateOfMoment(moment)));
const bySeconds = (unit: number) => (moment: Moment) =>
  momentOf(Math.floor(secondsOf(moment) / unit) * unit, 0);

export const TRUNCATIONS = new Map(
  Object.entries({
    YEAR: startOfYear,
    YYYY: startOfYear,
    YY: startOfYear,
    QUARTER: startOfQuarter,
    Q: startOfQuarter,
    MONTH: startOfMonth,
    MON: startOfMonth,
    MM: startOfMonth,
  }),
);

function truncateDate(date: number, unit: string): string | null {
  const start = TRUNCATIONS.get(unit);
  return start ? printDate(start(date)) : null;
}

export const timeFields = [
  field('year', {
    meaning: 'The year',
    ofSample: '2024',
    of: asDate,
    read: yearOf,
    interval: ['interval_year_month', (months) => months / 12],
  }),
  field('quarter', {
    meaning: 'The quarter, 1 to 4,',
    ofSample: '3',
    of: asDate,
    read: (date: number) => Math.ceil(monthOf(date) / 3),
  }),
  field('month', {
    meaning: 'The month',
    ofSample: '8',
    of: asDate,
    read: monthOf,
    interval: ['interval_year_month', (months) => months % 12],
  }),
  field('weekofyear', { meaning: 'The ISO week', ofSample: '32', of: asDate, read: isoWeek }),
  field('day', {
    aliases: ['dayofmonth'],
    meaning: 'The day',
    ofSample: '9',
    of: asDate,
    read: dayOf,
    interval: ['interval_day_time', (seconds) => seconds / SECONDS_PER_DAY],
  }),
  field('dayofweek', {
    meaning: 'The weekday, from 1 for Sunday,',
    ofSample: '6',
    of: asDate,
    read: dayOfWeek,
  }),
  field('hour', {
    meaning: 'The hour',
    ofSample: '14',
    of: asTimestamp,
    read: (moment: Moment) => (secondOfDay(moment) / 3600) | 0,
    interval: ['interval_day_time', (seconds) => (seconds / 3600) % 24],
  }),
  field('minute', {
    meaning: 'The minute',
    ofSample: '30',
    of: asTimestamp,
    read: (moment: Moment) => ((secondOfDay(moment) / 60) | 0) % 60,
    interval: ['interval_day_time', (seconds) => (seconds / 60) % 60],
  }),
  field('second', {
    meaning: 'The second',
    ofSample: '45',
    of: asTimestamp,
    read: (moment: Moment) => secondOfDay(moment) % 60,
    interval: ['interval_day_time', (seconds) => seconds % 60],
  }),
  floorTo('year', '2024-01-01 00:00:00', byDate(startOfYear)),
  floorTo('quarter', '2024-07-01 00:00:00', byDate(startOfQuarter)),
  floorTo('month', '2024-08-01 00:00:00', byDate(startOfMonth)),
  floorTo(
    'week',
    '2024-08-05 00:00:00',
    byDate((date) => date - weekdayOf(date)),
  ),
  floorTo('day', '2024-08-09 00:00:00', bySeconds(SECONDS_PER_DAY)),
  floorTo('hour', '2024-08-09 14:00:00', bySeconds(3600)),
  floorTo('minute', '2024-08-09 14:30:00', bySeconds(60)),
  floorTo('second', '2024-08-09 14:30:45', bySeconds(1)),
  scalar({
    usage: 'trunc(date, unit) | trunc(number[, places])',
    description:
      'The first day of the YEAR, QUARTER or MONTH (also YYYY, YY, Q, MON, MM), as text; or a number with its further digits cut off.',
    example: ["trunc('2024-08-09', 'MM'), trunc(2.789, 1)", '2024-08-01\t2.7'],
    takes: [either(asDate, number), optional({ ...either(text, number), role: 'trunc-unit' })],
    refusals: VAGUE,
    bind(args) {
      const [value, unit] = args;
      if (isNumeric(value!.type) && (!unit || integer.accept(unit.type))) {
        return bindNumberTruncation(args);
      }
      if (value!.type.kind === 'date' && unit?.type.kind === 'string')
        return { returns: STRING, body: truncateDate };
      throw new ArgumentError(
        WRONG_ARGUMENTS,
        'trunc takes a date and the name of a unit, or a number and a whole number of places',
      );
    },
  }),
];
