import { memoized } from './memoized.ts';
import { addMoments, momentOf, SECONDS_PER_DAY, secondsOf } from './moment.ts';
import type { Moment } from './value.ts';

export const UTC = 'UTC';

export interface TimeZone {
  /** The seconds by which the zone's clocks are ahead of UTC, at so many seconds since 1970 UTC. */
  offsetAt(seconds: number): number;
}

const OFFSET = /^(?:GMT|UTC?)?([+-])(\d\d?)(?::?(\d\d))?(?::(\d\d))?$/;
/** `Date` goes no further from 1970. */
const MAX_DAYS = 1e8;

function parseOffset(text: string): number | undefined {
  const [, sign, hours, minutes = 0, seconds = 0] = OFFSET.exec(text) ?? [];
  return sign
    ? (sign === '-' ? -1 : 1) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds))
    : undefined;
}

/** A zone's offsets on one day: `before` until the second `change`, and `after` from then on. */
interface ZoneDay {
  readonly before: number;
  readonly after: number;
  readonly change: number;
}

/** Asking `Intl` is slow, so it is asked once for each day, and searched for the second at which the clocks change. */
function regionZone(format: Intl.DateTimeFormat): TimeZone {
  const ask = (seconds: number): number =>
    parseOffset(
      format
        .format(seconds * 1000)
        .split(' ')
        .at(-1)!,
    ) ?? 0;
  const byDay = new Map<number, ZoneDay>();
  const lookUp = (day: number): ZoneDay => {
    let [low, high] = [day * SECONDS_PER_DAY, (day + 1) * SECONDS_PER_DAY];
    const [before, after] = Math.abs(day) < MAX_DAYS ? [ask(low), ask(high)] : [0, 0];
    while (before !== after && high - low > 1) {
      const middle = Math.floor((low + high) / 2);
      if (ask(middle) === before) low = middle;
      else high = middle;
    }
    const found = { before, after, change: high };
    byDay.set(day, found);
    return found;
  };
  return {
    offsetAt(seconds) {
      const day = Math.floor(seconds / SECONDS_PER_DAY);
      const { before, after, change } = byDay.get(day) ?? lookUp(day);
      return seconds < change ? before : after;
    },
  };
}

/** To Java these are offsets; `Intl` takes them for cities, with the history of their clocks. */
const FIXED_ZONES = new Map(Object.entries({ EST: '-5', MST: '-7', HST: '-10' }));
const UNKNOWN: TimeZone = { offsetAt: () => 0 };

/** Whether the zone is UTC, by one of its usual names. */
export function isUtc(name: string): boolean {
  return /^(?:(?:Etc\/)?(?:UTC|GMT)|UT|Z)$/.test(name);
}

function createZone(name: string): TimeZone {
  const fixed = isUtc(name) ? 0 : parseOffset(FIXED_ZONES.get(name) ?? name);
  if (fixed !== undefined) return { offsetAt: () => fixed };
  try {
    return regionZone(new Intl.DateTimeFormat('en-US', { timeZone: name, timeZoneName: 'longOffset' }));
  } catch (error) {
    if (error instanceof RangeError) return UNKNOWN;
    throw error;
  }
}

const zones = new Map<string, TimeZone>();

/** A region such as `Europe/Rome`, or an offset such as `GMT+5:30`. As in Java, an unknown name means UTC. */
export function findTimeZone(name: string): TimeZone {
  if (!zones.has(name)) zones.set(name, createZone(name));
  return zones.get(name)!;
}

/**
 * Whether Java's older `TimeZone` class, which the functions use, knows the name. It wants GMT before an offset,
 * and a region in its own letter case.
 */
export function isKnownZone(name: string): boolean {
  if (OFFSET.test(name)) return /^GMT[+-](?:[01]?\d|2[0-3])(?::?[0-5]\d)?$/.test(name);
  if (!/^[A-Z]/.test(name) || findTimeZone(name) === UNKNOWN) return false;
  const { timeZone } = new Intl.DateTimeFormat('en-US', { timeZone: name }).resolvedOptions();
  return timeZone === name || timeZone.toLowerCase() !== name.toLowerCase();
}

/** `+05:30`. `separator` stands before the minutes, and seconds are left out. */
export function printOffset(offset: number, separator = ':'): string {
  const minutes = Math.trunc(Math.abs(offset) / 60);
  const fields = [Math.floor(minutes / 60), minutes % 60].map((field) => String(field).padStart(2, '0'));
  return (offset <= -60 ? '-' : '+') + fields.join(separator);
}

const ZONE_ID_OFFSET = /^(GMT|UTC?)?([+-]\d\d?(?::?[0-5]\d)?)$/;
const MAX_OFFSET = 18 * 3600;

/**
 * A zone as Java's newer `ZoneId` spells it, which settings and TIMESTAMP WITH LOCAL TIME ZONE use: `GMT+8` is
 * `GMT+08:00`. Undefined if there is none, as for most abbreviations.
 */
export const zoneIdOf = memoized((name): string | undefined => {
  if (isUtc(name)) return name;
  const [, prefix = '', digits] = ZONE_ID_OFFSET.exec(name) ?? [];
  if (digits) {
    const offset = parseOffset(digits)!;
    if (Math.abs(offset) > MAX_OFFSET) return undefined;
    return offset === 0 ? prefix || 'Z' : prefix + printOffset(offset);
  }
  const isAbbreviation = /^[A-Z]{3}$/.test(name) && !/^(?:[CEMW]ET|PRC|ROK|UCT)$/.test(name);
  return !isAbbreviation && !OFFSET.test(name) && isKnownZone(name) ? name : undefined;
});

/** The zone that this computer's clock is set to. */
export function systemTimeZone(): string {
  const { timeZone = UTC } = new Intl.DateTimeFormat().resolvedOptions() as { timeZone?: string };
  return zoneIdOf(timeZone) ?? UTC;
}

/** What the zone's clocks show at an instant. */
export function wallTimeOf(instant: Moment, zone: TimeZone): Moment {
  return addMoments(instant, momentOf(zone.offsetAt(secondsOf(instant)), 0));
}

/**
 * The offset that holds when the zone's clocks show `wall` seconds since 1970. A time that they skip has the offset
 * from before the change. Of a time that they show twice, java.time means the earlier and SimpleDateFormat the later.
 */
export function offsetAtWallTime(wall: number, zone: TimeZone, repeated: 'earlier' | 'later'): number {
  const before = zone.offsetAt(wall - SECONDS_PER_DAY);
  const after = zone.offsetAt(wall + SECONDS_PER_DAY);
  if (before === after || zone.offsetAt(wall - after) !== after) return before;
  return repeated === 'earlier' && zone.offsetAt(wall - before) === before ? before : after;
}

/** The instant at which the zone's clocks first show a time. */
export function instantOf(wall: Moment, zone: TimeZone): Moment {
  return addMoments(wall, momentOf(-offsetAtWallTime(secondsOf(wall), zone, 'earlier'), 0));
}
