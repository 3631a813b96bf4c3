import { dateOfMoment } from '../../types/calendar.ts';
import { memoized } from '../../types/memoized.ts';
import { momentOfMillis, nanosOf, secondsOf } from '../../types/moment.ts';
import { findTimeZone, instantOf, isKnownZone, isUtc, UTC, wallTimeOf } from '../../types/time-zone.ts';
import {
  BIGINT,
  DATE,
  INSTANT,
  isInstant,
  isPrimitive,
  isText,
  STRING,
  TIMESTAMP,
} from '../../types/type.ts';
import type { Moment } from '../../types/value.ts';
import { type Implementation, scalar } from '../define.ts';
import type { Argument, BoundCall, CallContext } from '../definition.ts';
import {
  asDate,
  asText,
  asTimestampOrInstant,
  either,
  implicit,
  matching,
  optional,
  type Parameter,
  text,
  VAGUE_ON_TYPE,
} from '../parameters.ts';
import { bindSecondsToText, bindTextToSeconds, bindTimeToText, DEFAULT_PATTERN } from './patterns.ts';

/** Whole milliseconds, then cut toward zero. */
function epochSeconds(moment: Moment): number {
  const seconds = secondsOf(moment);
  return seconds < 0 && nanosOf(moment) >= 1e6 ? seconds + 1 : seconds;
}

function bindUnixTimestamp(
  [time, pattern]: readonly Argument[],
  context: CallContext,
): Implementation<BoundCall> {
  if (!time) return { returns: BIGINT, body: () => Math.floor(context.now / 1000) };
  if (isText(time.type)) return bindTextToSeconds(pattern, context);
  if (isInstant(time.type) || isUtc(context.timeZone)) return { returns: BIGINT, body: epochSeconds };
  const zone = findTimeZone(context.timeZone);
  return { returns: BIGINT, body: (wall: Moment) => epochSeconds(instantOf(wall, zone)) };
}

/** What the session's clocks showed when the statement began. */
export function currentTime({ now, timeZone }: CallContext): Moment {
  return wallTimeOf(momentOfMillis(now), findTimeZone(timeZone));
}

const zoneNamed = memoized((name) => findTimeZone(isKnownZone(name) ? name : UTC));

const timePattern: Parameter = { ...text, role: 'time-pattern' };
const zoneName: Parameter = { ...asText, role: 'time-zone' };
const textOrTime = either(text, asTimestampOrInstant);
const anyTimestamp = matching('a single value', isPrimitive, TIMESTAMP);

export const timeConversions = [
  scalar({
    usage: 'current_date()',
    description:
      "The date, in the session's zone, on which the statement began. The parentheses may be left out.",
    example: ['current_date = to_date(current_timestamp)', 'true'],
    takes: [],
    bind: (_, context) => ({ returns: DATE, body: () => dateOfMoment(currentTime(context)) }),
  }),
  scalar({
    usage: 'current_timestamp()',
    description:
      "The time, in the session's zone, at which the statement began. The parentheses may be left out.",
    example: ["current_timestamp > TIMESTAMP '1969-01-01 00:00:00'", 'true'],
    takes: [],
    bind: (_, context) => ({ returns: TIMESTAMP, body: () => currentTime(context) }),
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
      "Seconds since 1970 UTC, by default now. A time is taken to be in the session's zone. Text is read in a pattern of Java's SimpleDateFormat; NULL if it does not fit.",
    example: ["unix_timestamp('02/01/1970', 'dd/MM/yyyy')", '86400'],
    takes: [optional(textOrTime), optional(timePattern)],
    refusals: VAGUE_ON_TYPE,
    bind: bindUnixTimestamp,
  }),
  scalar({
    usage: 'from_unixtime(seconds[, pattern])',
    description: `Seconds since 1970 UTC as a time in the session's zone, by default in the pattern ${DEFAULT_PATTERN}.`,
    example: ["from_unixtime(86400, 'd MMM yyyy')", '2 Jan 1970'],
    takes: [implicit(BIGINT), optional({ ...implicit(STRING), role: 'time-pattern' })],
    bind: bindSecondsToText,
  }),
  scalar({
    usage: 'to_epoch_milli(time)',
    description: "Milliseconds since 1970 UTC. A time without a zone is taken to be in the session's.",
    example: ["to_epoch_milli(TIMESTAMPLOCALTZ '1970-01-01 01:00:02.5 Europe/Paris')", '2500'],
    takes: [asTimestampOrInstant],
    refusals: VAGUE_ON_TYPE,
    parameters: [INSTANT],
    returns: BIGINT,
    body: (instant: Moment) => secondsOf(instant) * 1000 + Math.floor(nanosOf(instant) / 1e6),
  }),
  scalar({
    usage: 'date_format(time, pattern)',
    description:
      "The time as text, in a pattern of Java's SimpleDateFormat: yyyy year, MM month, dd day, HH hour, mm minute, ss second, EEEE weekday.",
    example: ["date_format('2024-03-09', 'EEEE d MMMM')", 'Saturday 9 March'],
    takes: [asTimestampOrInstant, timePattern],
    bind: bindTimeToText,
  }),
  scalar({
    usage: 'from_utc_timestamp(time, zone)',
    description: 'What the clocks of a zone show at a time in UTC. An unknown zone counts as UTC.',
    example: ["from_utc_timestamp('2024-07-01 12:00:00', 'Europe/Rome')", '2024-07-01 14:00:00'],
    takes: [anyTimestamp, zoneName],
    refusals: VAGUE_ON_TYPE,
    returns: TIMESTAMP,
    body: (instant: Moment, zone: string) => wallTimeOf(instant, zoneNamed(zone)),
  }),
  scalar({
    usage: 'to_utc_timestamp(time, zone)',
    description: 'The time in UTC at which the clocks of a zone show a time.',
    example: ["to_utc_timestamp('2024-01-01 12:00:00', 'Asia/Kolkata')", '2024-01-01 06:30:00'],
    takes: [anyTimestamp, zoneName],
    refusals: VAGUE_ON_TYPE,
    returns: TIMESTAMP,
    body: (wall: Moment, zone: string) => instantOf(wall, zoneNamed(zone)),
  }),
];
