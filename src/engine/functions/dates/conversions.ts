import type { Utf8Text } from '../../columns/utf8-text.ts';
import { dateOfMoment, yearOf } from '../../types/calendar.ts';
import { executionError } from '../../types/error.ts';
import { timeFormatterFor } from '../../types/java/format-time.ts';
import { timeParserFor } from '../../types/java/read-time.ts';
import {
  addMoments,
  MICROS_PER_SECOND,
  momentOf,
  momentOfMillis,
  nanosOf,
  secondsOf,
} from '../../types/moment.ts';
import { memoized } from '../../types/memoized.ts';
import { findTimeZone, isKnownZone } from '../../types/time-zone.ts';
import { BIGINT, DATE, isPrimitive, isText, STRING, TIMESTAMP } from '../../types/type.ts';
import type { Exact, Moment, Value } from '../../types/value.ts';
import { type Implementation, scalar } from '../define.ts';
import type { Argument, BoundCall, CallContext, Shortcuts } from '../definition.ts';
import {
  asDate,
  asText,
  asTimestamp,
  either,
  implicit,
  matching,
  optional,
  type Parameter,
  text,
  VAGUE_ON_TYPE,
} from '../parameters.ts';

const DEFAULT_PATTERN = 'yyyy-MM-dd HH:mm:ss';

function refusePattern(pattern: string): never {
  throw executionError(`java.lang.IllegalArgumentException: Illegal pattern character in '${pattern}'`, {
    explanation: "Letters that are not fields of a date go in single quotes, as in yyyy-MM-dd'T'HH:mm:ss.",
  });
}

/** Whole milliseconds, then cut toward zero. */
function epochSeconds(moment: Moment): number {
  const seconds = secondsOf(moment);
  return seconds < 0 && nanosOf(moment) >= 1e6 ? seconds + 1 : seconds;
}

function bindUnixTimestamp([time]: readonly Argument[], { now }: CallContext): Implementation<BoundCall> {
  if (!time) return { returns: BIGINT, body: () => Math.floor(now / 1000) };
  if (!isText(time.type)) return { returns: BIGINT, body: epochSeconds };
  const thisYear = yearOf(dateOfMoment(momentOfMillis(now)));
  const parserOf = memoized((pattern) => timeParserFor(pattern, thisYear) ?? refusePattern(pattern));
  return {
    returns: BIGINT,
    body(value: string, pattern = DEFAULT_PATTERN) {
      const millis = parserOf(pattern)(value);
      return millis === null ? null : Math.trunc(millis / 1000) + 0;
    },
  };
}

/**
 * The fast paths for formatting times with a constant pattern. `unit` is one second in the first argument's units,
 * and `momentFor` converts that argument to a time.
 */
function formatShortcuts(
  pattern: Value | undefined,
  unit: number,
  momentFor: (time: Exact) => Moment | null,
): Shortcuts {
  const format = typeof pattern === 'string' && timeFormatterFor(pattern);
  if (!format) return {};
  const onBytes = (out: Utf8Text, time: Exact): Utf8Text | null => {
    const moment = momentFor(time);
    if (moment !== null) format.writeTo(out.clear(), moment);
    return moment === null ? null : out;
  };
  return { onBytes, resolution: format.seconds && format.seconds * unit };
}

const momentOfSeconds = (seconds: Exact): Moment | null =>
  typeof seconds === 'number' ? momentOf(seconds, 0) : null;

const zoneNamed = memoized((name) => findTimeZone(isKnownZone(name) ? name : 'GMT+0'));

function fromUtc(moment: Moment, zone: string): Moment {
  return addMoments(moment, momentOf(zoneNamed(zone).offsetAt(secondsOf(moment)), 0));
}

/** A time that the clocks skip or repeat is read with the offset from before they change. */
function toUtc(moment: Moment, name: string): Moment {
  const [zone, local] = [zoneNamed(name), secondsOf(moment)];
  const [before, after] = [zone.offsetAt(local - 86_400), zone.offsetAt(local + 86_400)];
  const isAfter =
    before !== after && zone.offsetAt(local - before) === after && zone.offsetAt(local - after) === after;
  return addMoments(moment, momentOf(-(isAfter ? after : before), 0));
}

const timePattern: Parameter = { ...text, role: 'time-pattern' };
const zoneName: Parameter = { ...asText, role: 'time-zone' };
const textOrTime = either(text, asTimestamp);
const anyTimestamp = matching('a single value', isPrimitive, TIMESTAMP);

export const timeConversions = [
  scalar({
    usage: 'current_date()',
    description: 'The date, in UTC, on which the statement began. The parentheses may be left out.',
    example: ['current_date = to_date(current_timestamp)', 'true'],
    takes: [],
    bind: (_, { now }) => ({ returns: DATE, body: () => dateOfMoment(momentOfMillis(now)) }),
  }),
  scalar({
    usage: 'current_timestamp()',
    description: 'The time, in UTC, at which the statement began. The parentheses may be left out.',
    example: ["current_timestamp > TIMESTAMP '1969-01-01 00:00:00'", 'true'],
    takes: [],
    bind: (_, { now }) => ({ returns: TIMESTAMP, body: () => momentOfMillis(now) }),
  }),
  scalar({
    usage: 'to_date(time)',
    description: 'The date of a timestamp, or of text that begins yyyy-MM-dd.',
    example: ["to_date('2024-03-09 14:30:00')", '2024-03-09'],
    takes: [asDate],
    refusals: VAGUE_ON_TYPE,
    returns: DATE,
    body: (date: number) => date,
  }),
  scalar({
    usage: 'unix_timestamp([time[, pattern]])',
    aliases: ['to_unix_timestamp'],
    description:
      "Seconds since 1970, by default now. Text is read in a pattern of Java's SimpleDateFormat; NULL if it does not fit.",
    example: ["unix_timestamp('02/01/1970', 'dd/MM/yyyy')", '86400'],
    takes: [optional(textOrTime), optional(timePattern)],
    refusals: VAGUE_ON_TYPE,
    bind: bindUnixTimestamp,
  }),
  scalar({
    usage: 'from_unixtime(seconds[, pattern])',
    description: `Seconds since 1970 as text, by default in the pattern ${DEFAULT_PATTERN}.`,
    example: ["from_unixtime(86400, 'd MMM yyyy')", '2 Jan 1970'],
    takes: [implicit(BIGINT), optional({ ...implicit(STRING), role: 'time-pattern' })],
    bind: ([, given]) => ({
      returns: STRING,
      body(seconds: Exact, pattern = DEFAULT_PATTERN) {
        const format = timeFormatterFor(pattern) ?? refusePattern(pattern);
        const moment = momentOfSeconds(seconds);
        return moment === null ? null : format(moment);
      },
      ...formatShortcuts(given ? given.constant : DEFAULT_PATTERN, 1, momentOfSeconds),
    }),
  }),
  scalar({
    usage: 'date_format(time, pattern)',
    description:
      "The time as text, in a pattern of Java's SimpleDateFormat: yyyy year, MM month, dd day, HH hour, mm minute, ss second, EEEE weekday.",
    example: ["date_format('2024-03-09', 'EEEE d MMMM')", 'Saturday 9 March'],
    takes: [asTimestamp, timePattern],
    bind: ([, given]) => ({
      returns: STRING,
      body: (moment: Moment, pattern: string) => timeFormatterFor(pattern)?.(moment) ?? null,
      ...formatShortcuts(given!.constant, MICROS_PER_SECOND, (moment) => moment),
    }),
  }),
  scalar({
    usage: 'from_utc_timestamp(time, zone)',
    description: 'What the clocks of a zone show at a time in UTC. An unknown zone counts as UTC.',
    example: ["from_utc_timestamp('2024-07-01 12:00:00', 'Europe/Rome')", '2024-07-01 14:00:00'],
    takes: [anyTimestamp, zoneName],
    refusals: VAGUE_ON_TYPE,
    returns: TIMESTAMP,
    body: fromUtc,
  }),
  scalar({
    usage: 'to_utc_timestamp(time, zone)',
    description: 'The time in UTC at which the clocks of a zone show a time.',
    example: ["to_utc_timestamp('2024-01-01 12:00:00', 'Asia/Kolkata')", '2024-01-01 06:30:00'],
    takes: [anyTimestamp, zoneName],
    refusals: VAGUE_ON_TYPE,
    returns: TIMESTAMP,
    body: toUtc,
  }),
];
