import type { Utf8Text } from '../../columns/utf8-text.ts';
import { dateOfMoment, yearOf } from '../../types/calendar.ts';
import { executionError } from '../../types/error.ts';
import { type ShownZone, type TimeFormatter, timeFormatterFor } from '../../types/java/format-time.ts';
import { legacyZone } from '../../types/java/legacy-zone.ts';
import { timeParserFor } from '../../types/java/read-time.ts';
import { hasLetter, type ZoneNames } from '../../types/java/time-pattern.ts';
import { memoized } from '../../types/memoized.ts';
import { addMoments, MICROS_PER_SECOND, momentOf, momentOfMillis, secondsOf } from '../../types/moment.ts';
import { isUtc, offsetAtWallTime, UTC } from '../../types/time-zone.ts';
import { BIGINT, isInstant, STRING } from '../../types/type.ts';
import type { Exact, Moment } from '../../types/value.ts';
import type { Implementation } from '../define.ts';
import type { Argument, BoundCall, CallContext } from '../definition.ts';
import { onDemand } from '../libraries.ts';

// The functions that write and read times in patterns of Java's SimpleDateFormat, in the session's zone.

export const DEFAULT_PATTERN = 'yyyy-MM-dd HH:mm:ss';

const loadZoneNames = onDemand(async () => (await import('../../types/java/zone-names.ts')).zoneNames);

/** The names of zones, unless the pattern is known to have none of the letters that need them. */
function zoneNamesFor(pattern: Argument | undefined, letters: string): ZoneNames | undefined {
  if (!pattern || pattern.constant === null) return undefined;
  return pattern.constant === undefined || hasLetter(pattern.constant as string, letters)
    ? loadZoneNames()
    : undefined;
}

function refusePattern(pattern: string): never {
  throw executionError(`java.lang.IllegalArgumentException: Illegal pattern character in '${pattern}'`, {
    explanation: "Letters that are not fields of a date go in single quotes, as in yyyy-MM-dd'T'HH:mm:ss.",
  });
}

export function constantFormatter(pattern: Argument | undefined): TimeFormatter | undefined {
  const text = pattern ? pattern.constant : DEFAULT_PATTERN;
  return typeof text === 'string' ? timeFormatterFor(text) : undefined;
}

/** In microseconds, as a TIMESTAMP is held. */
export function resolutionOf(formatter: TimeFormatter | undefined): number | undefined {
  return formatter?.seconds && formatter.seconds * MICROS_PER_SECOND;
}

/** Tells how the session's zone is written at so many seconds since 1970. */
function zoneShower(pattern: Argument | undefined, id: string): (instant: number) => ShownZone {
  const [zone, names] = [legacyZone(id), zoneNamesFor(pattern, 'z')];
  return (instant) => ({
    offset: zone.offsetAt(instant),
    name: (isLong) => names!.nameOf(id, instant, isLong),
  });
}

export function bindTextToSeconds(
  pattern: Argument | undefined,
  { now, timeZone }: CallContext,
): Implementation<BoundCall> {
  const options = {
    thisYear: yearOf(dateOfMoment(momentOfMillis(now))),
    zone: timeZone,
    zoneNames: zoneNamesFor(pattern, 'zZ'),
  };
  const parserOf = memoized((written) => timeParserFor(written, options) ?? refusePattern(written));
  return {
    returns: BIGINT,
    body(value: string, written = DEFAULT_PATTERN) {
      const millis = parserOf(written)(value);
      return millis === null ? null : Math.trunc(millis / 1000) + 0;
    },
  };
}

export function bindSecondsToText(
  [, pattern]: readonly Argument[],
  { timeZone }: CallContext,
): Implementation<BoundCall> {
  const show = timeZone === UTC ? undefined : zoneShower(pattern, timeZone);
  const constant = constantFormatter(pattern);
  return {
    returns: STRING,
    body(seconds: Exact, written = DEFAULT_PATTERN) {
      const format = timeFormatterFor(written) ?? refusePattern(written);
      if (typeof seconds !== 'number') return null;
      const zone = show?.(seconds);
      return format(momentOf(seconds + (zone?.offset ?? 0), 0), zone);
    },
    onBytes:
      constant &&
      ((out: Utf8Text, seconds: Exact) => {
        if (typeof seconds !== 'number') return null;
        const zone = show?.(seconds);
        constant.writeTo(out.clear(), momentOf(seconds + (zone?.offset ?? 0), 0), zone);
        return out;
      }),
    // Elsewhere a day or an hour does not begin at a round number of seconds.
    resolution: isUtc(timeZone) ? constant?.seconds : undefined,
  };
}

function bindInstantToText(pattern: Argument | undefined, timeZone: string): Implementation<BoundCall> {
  const show = zoneShower(pattern, timeZone);
  return {
    returns: STRING,
    body(instant: Moment, written: string) {
      const zone = show(secondsOf(instant));
      return timeFormatterFor(written)?.(addMoments(instant, momentOf(zone.offset, 0)), zone) ?? null;
    },
  };
}

/** A TIMESTAMP is a time on the session's clocks, so only the letters for a zone depend on which that is. */
export function bindTimeToText(
  [time, pattern]: readonly Argument[],
  { timeZone }: CallContext,
): Implementation<BoundCall> {
  if (isInstant(time!.type)) return bindInstantToText(pattern, timeZone);
  const constant = constantFormatter(pattern);
  if (timeZone !== UTC && constant?.showsZone !== false) {
    const [show, zone] = [zoneShower(pattern, timeZone), legacyZone(timeZone)];
    const shownAt = (wall: number): ShownZone => show(wall - offsetAtWallTime(wall, zone, 'later'));
    return {
      returns: STRING,
      body: (moment: Moment, written: string) =>
        timeFormatterFor(written)?.(moment, shownAt(secondsOf(moment))) ?? null,
    };
  }
  return {
    returns: STRING,
    body: (moment: Moment, written: string) => timeFormatterFor(written)?.(moment) ?? null,
    onBytes:
      constant &&
      ((out: Utf8Text, moment: Moment) => {
        constant.writeTo(out.clear(), moment);
        return out;
      }),
    resolution: resolutionOf(constant),
  };
}
