import { SECONDS_PER_DAY } from './moment.ts';

export interface TimeZone {
  /** The seconds by which the zone's clocks are ahead of UTC, at so many seconds since 1970 UTC. */
  offsetAt(seconds: number): number;
}

const OFFSET = /^(?:GMT|UTC)?([+-])(\d\d?)(?::?(\d\d))?(?::(\d\d))?$/;
/** `Date` goes no further from 1970. */
const MAX_DAYS = 1e8;

function parseOffset(text: string): number | undefined {
  const [, sign, hours, minutes = 0, seconds = 0] = OFFSET.exec(text) ?? [];
  return sign
    ? (sign === '-' ? -1 : 1) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds))
    : undefined;
}

/** Asking `Intl` is slow, so it is asked once for each day, unless the clocks change on that day. */
function regionZone(format: Intl.DateTimeFormat): TimeZone {
  const ask = (seconds: number): number =>
    parseOffset(
      format
        .format(seconds * 1000)
        .split(' ')
        .at(-1)!,
    ) ?? 0;
  const byDay = new Map<number, number>();
  const atStartOf = (day: number): number => {
    if (!byDay.has(day)) byDay.set(day, Math.abs(day) < MAX_DAYS ? ask(day * SECONDS_PER_DAY) : 0);
    return byDay.get(day)!;
  };
  return {
    offsetAt(seconds) {
      const day = Math.floor(seconds / SECONDS_PER_DAY);
      return atStartOf(day) === atStartOf(day + 1) ? atStartOf(day) : ask(seconds);
    },
  };
}

/** To Java these are offsets; `Intl` takes them for cities, with the history of their clocks. */
const FIXED_ZONES = new Map(Object.entries({ EST: '-5', MST: '-7', HST: '-10' }));
const UNKNOWN: TimeZone = { offsetAt: () => 0 };

function createZone(name: string): TimeZone {
  const fixed = parseOffset(FIXED_ZONES.get(name) ?? name);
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
