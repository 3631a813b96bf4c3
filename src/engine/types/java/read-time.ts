import { dateOf } from '../calendar.ts';
import { floorMod } from '../exact.ts';
import { SECONDS_PER_DAY } from '../moment.ts';
import { findTimeZone, isUtc, offsetAtWallTime, type TimeZone, UTC } from '../time-zone.ts';
import {
  DAY_NAMES,
  MONTH_NAMES,
  type NamedZone,
  type PatternPart,
  splitPattern,
  type ZoneNames,
} from './time-pattern.ts';
import { saturdayOf } from '../weeks.ts';
import { legacyZone } from './legacy-zone.ts';

export interface ParsingOptions {
  /** A year of two digits lies at most 80 years before this one. */
  readonly thisYear: number;
  /** Of a text that names none; UTC if this is absent. */
  readonly zone?: string;
  readonly zoneNames?: ZoneNames;
  /** SerDes use Joda-Time, which wants the whole text, rolls nothing over, and takes `S` as a fraction. */
  readonly asJoda?: boolean;
}

/** What the text has said so far. */
class Fields {
  isBeforeChrist = false;
  year = 1970;
  /** The year was given as `Y`, which makes Java ignore month and day. */
  isByWeek = false;
  month = 1;
  day = 1;
  week = 1;
  weekday = 6;
  hour = 0;
  /** From 0 to 23. It wins over `hour` and `isAfternoon`. */
  hourOfDay: number | undefined;
  isAfternoon = false;
  minute = 0;
  second = 0;
  millis = 0;
  offset: number | undefined;
  namedZone: NamedZone | undefined;

  get isInRange(): boolean {
    const { year, month, day, hour, minute, second } = this;
    const isDate =
      month >= 1 && month <= 12 && day >= 1 && dateOf(year, month, day) < dateOf(year, month + 1, 1);
    return isDate && hour < 24 && minute < 60 && second < 60;
  }

  /** Java is lenient: a field that is out of range rolls over into the next. */
  toMillis(zone: TimeZone | undefined): number {
    const year = this.isBeforeChrist ? 1 - this.year : this.year;
    const date = this.isByWeek
      ? saturdayOf(dateOf(year, 1, 1)) +
        7 * (this.week - 2 + Math.floor(this.weekday / 7)) +
        1 +
        ((this.weekday + 1) % 7)
      : dateOf(year, this.month, this.day);
    const hour = this.hourOfDay ?? this.hour + (this.isAfternoon ? 12 : 0);
    const wall = date * SECONDS_PER_DAY + hour * 3600 + this.minute * 60 + this.second;
    const offset =
      this.offset ?? this.namedZone?.offsetAt(wall) ?? (zone ? offsetAtWallTime(wall, zone, 'later') : 0);
    return (wall - offset) * 1000 + this.millis;
  }
}

/** Reads one part at a position, and gives the position after it; -1 if it is not there. */
type Step = (text: string, at: number, fields: Fields) => number;
type Setter = (fields: Fields, value: number) => void;

const SETTERS: Readonly<Record<string, Setter>> = {
  G: (fields, era) => (fields.isBeforeChrist = era === 1),
  y: (fields, year) => (fields.year = year),
  Y(fields, year) {
    fields.year = year;
    fields.isByWeek = true;
  },
  M: (fields, month) => (fields.month = month),
  L: (fields, month) => (fields.month = month),
  w(fields, week) {
    fields.week = week;
    fields.isByWeek = true;
  },
  D(fields, day) {
    fields.month = 1;
    fields.day = day;
  },
  d: (fields, day) => (fields.day = day),
  E: (fields, weekday) => (fields.weekday = weekday - 1),
  u: (fields, weekday) => (fields.weekday = weekday - 1),
  a: (fields, half) => (fields.isAfternoon = half === 2),
  H: (fields, hour) => (fields.hourOfDay = hour),
  k: (fields, hour) => (fields.hourOfDay = hour === 24 ? 0 : hour),
  K: (fields, hour) => (fields.hour = hour),
  h: (fields, hour) => (fields.hour = hour === 12 ? 0 : hour),
  m: (fields, minute) => (fields.minute = minute),
  s: (fields, second) => (fields.second = second),
  S: (fields, millis) => (fields.millis = millis),
};

function skipBlanks(text: string, at: number): number {
  while (text[at] === ' ' || text[at] === '\t') at++;
  return at;
}

function numberStep(width: number, set: (fields: Fields, value: number, digits: number) => void): Step {
  return (text, at, fields) => {
    const limit = Math.min(text.length, at + width);
    const first = skipBlanks(text, at);
    const start = text[first] === '-' ? first + 1 : first;
    let value = 0;
    let end = start;
    for (; end < limit; end++) {
      const digit = text.charCodeAt(end) - 48;
      if (digit < 0 || digit > 9) break;
      value = value * 10 + digit;
    }
    set(fields, start > first ? -value : value, end - start);
    return end > start && value < 2 ** 31 ? end : -1;
  };
}

/** A name counts from 1, in full or by its first three letters, in any case. */
function nameStep(names: readonly string[], set: Setter): Step {
  const lower = names.map((name) => name.toLowerCase());
  const short = lower.map((name) => name.slice(0, 3));
  return (text, at, fields) => {
    const index = short.indexOf(text.slice(at, at + short[0]!.length).toLowerCase());
    if (index < 0) return -1;
    set(fields, index + 1);
    const full = lower[index]!;
    return at + (text.slice(at, at + full.length).toLowerCase() === full ? full : short[index]!).length;
  };
}

const JODA_ZONE = /[ \t]*((?:GMT)?[+-]\d\d?(?::?\d\d)?|[A-Z]{1,4})/y;
/** For `z` and `Z`, which take no colon unless GMT comes first. */
const GENERAL_OFFSET = /[ \t]*([+-](?:[01]\d|2[0-3])[0-5]\d|GMT[+-](?:[01]?\d|2[0-3]):[0-5]\d|GMT(?![+-]))/iy;
/** For `X`, `XX` and `XXX`. */
const ISO_ZONES = [/[ \t]*(Z|[+-]\d\d)/y, /[ \t]*(Z|[+-]\d{4})/y, /[ \t]*(Z|[+-]\d\d:\d\d)/y];
/** The abbreviations that need no table of names. */
const ZONE_HOURS = new Map(
  Object.entries({
    Z: 0,
    UTC: 0,
    GMT: 0,
    WET: 0,
    BST: 1,
    CET: 1,
    CEST: 2,
    EET: 2,
    EEST: 3,
    MSK: 3,
    IST: 5.5,
    JST: 9,
    KST: 9,
    AEST: 10,
    AEDT: 11,
    EDT: -4,
    EST: -5,
    CDT: -5,
    CST: -6,
    MDT: -6,
    MST: -7,
    PDT: -7,
    PST: -8,
    HST: -10,
  }),
);

function zoneStep(spelling: RegExp): Step {
  return (text, at, fields) => {
    spelling.lastIndex = at;
    const name = spelling.exec(text)?.[1]?.toUpperCase() ?? '';
    fields.offset = /\d/.test(name) ? findTimeZone(name).offsetAt(0) : ZONE_HOURS.get(name)! * 3600;
    return Number.isNaN(fields.offset) ? -1 : spelling.lastIndex;
  };
}

function offsetOrNameStep({ zone = UTC, zoneNames }: ParsingOptions): Step {
  const readOffset = zoneStep(GENERAL_OFFSET);
  return (text, at, fields) => {
    const end = readOffset(text, at, fields);
    if (end >= 0) return end;
    const start = skipBlanks(text, at);
    fields.offset = undefined;
    fields.namedZone = /^GMT/i.test(text.slice(start)) ? undefined : zoneNames?.read(text, start, zone);
    return fields.namedZone ? start + fields.namedZone.length : -1;
  };
}

const NAMES: Readonly<Record<string, readonly string[]>> = { G: ['BC', 'AD'], E: DAY_NAMES, a: ['AM', 'PM'] };

function stepFor(part: PatternPart, next: PatternPart | undefined, options: ParsingOptions): Step {
  const { thisYear, asJoda } = options;
  if (typeof part === 'string') return (text, at) => (text.startsWith(part, at) ? at + part.length : -1);
  const { letter, count } = part;
  if (asJoda && 'zZX'.includes(letter)) return zoneStep(JODA_ZONE);
  if (letter === 'X') return zoneStep(ISO_ZONES[Math.min(count, 3) - 1]!);
  if ('zZ'.includes(letter)) return offsetOrNameStep(options);
  const set = SETTERS[letter] ?? (() => undefined);
  const names = 'ML'.includes(letter) && count > 2 ? MONTH_NAMES : NAMES[letter];
  if (names) return nameStep(names, set);
  // The count of letters limits a number only where another field follows with nothing between.
  const width = typeof next === 'object' ? count : 1000;
  if (letter === 'S' && asJoda) {
    return numberStep(count, (fields, fraction, digits) =>
      set(fields, Math.floor((fraction * 1000) / 10 ** digits)),
    );
  }
  if (!'yY'.includes(letter) || count > 2) return numberStep(width, set);
  const earliest = thisYear - 80;
  return numberStep(width, (fields, year, digits) =>
    set(fields, digits === 2 ? earliest + floorMod(year - earliest, 100) : year),
  );
}

/**
 * Reads times in a pattern of Java's SimpleDateFormat, as milliseconds since 1970; undefined if the pattern is not one.
 * Text after the pattern's end is ignored.
 */
export function timeParserFor(
  pattern: string,
  options: ParsingOptions,
): ((text: string) => number | null) | undefined {
  const { asJoda, zone: name = UTC } = options;
  const zone = isUtc(name) ? undefined : legacyZone(name);
  const steps = splitPattern(pattern)?.map((part, i, parts) => stepFor(part, parts[i + 1], options));
  if (!steps) return undefined;
  return (text) => {
    const fields = new Fields();
    let at = 0;
    for (const step of steps) {
      at = step(text, at, fields);
      if (at < 0) return null;
    }
    return asJoda && (at < text.length || !fields.isInRange) ? null : fields.toMillis(zone);
  };
}
