import { dateOf, momentOfDate } from './calendar.ts';
import { negateExact } from './exact.ts';
import { momentOf, SECONDS_PER_DAY } from './moment.ts';
import { signs } from './signs.ts';
import type { Moment } from './value.ts';

// Hive 3.1 is lenient: a field that is out of range rolls over, so 2021-02-30 is 2 March.
const DATE = /^\s*(-?\d{1,6})-(\d\d?)-(\d\d?)(?: |\s*$)/;
const TIMESTAMP = /^\s*(-?\d{1,6})-(\d\d?)-(\d\d?)[ T](\d\d?):(\d\d?):(\d\d?)(?:\.(\d{1,9}))?\s*$/;
const LOOSE_TIMESTAMP =
  /^\s*(-?\d{1,6})-(\d\d?)-(\d\d?)(?:(?:T| (?=\d+:\d+:))(\d\d?):(\d\d?)(?::(\d\d?)(?:\.(\d{1,9})\d*)?)?)? ?(?:[A-Z][\w/+:-]*|[+-]\d\d?:[\d:]+)?\s*$/;

/** The number in `count` digits from `start`; NaN if one is no digit. */
function digitsAt(text: string, start: number, count: number): number {
  let value = 0;
  for (let i = start; i < start + count; i++) {
    const digit = text.charCodeAt(i) - 48;
    value = digit >= 0 && digit <= 9 ? value * 10 + digit : Number.NaN;
  }
  return value;
}

function lenientDate(year: number, month: number, day: number): number {
  const date = dateOf(year, month, day);
  const isPastMonth = day > 28 && date >= dateOf(year, month + 1, 1);
  if (isPastMonth || day < 1 || month < 1 || month > 12 || year < 100) signs.rollover++;
  return date;
}

function lenientSeconds(hour: number, minute: number, second: number): number {
  if (hour > 23 || minute > 59 || second > 59) signs.rollover++;
  return hour * 3600 + minute * 60 + second;
}

/** The date of text that begins exactly `yyyy-MM-dd`, else NaN. */
function leadingDate(text: string): number {
  if (text[4] !== '-' || text[7] !== '-') return Number.NaN;
  return lenientDate(digitsAt(text, 0, 4), digitsAt(text, 5, 2), digitsAt(text, 8, 2));
}

function nanosOfFraction(digits = ''): number {
  return Number(digits.padEnd(9, '0'));
}

function momentOfMatch(match: RegExpExecArray | null): Moment | null {
  if (!match) return null;
  const date = lenientDate(Number(match[1]), Number(match[2]), Number(match[3]));
  const time = lenientSeconds(Number(match[4] ?? 0), Number(match[5] ?? 0), Number(match[6] ?? 0));
  return momentOf(date * SECONDS_PER_DAY + time, nanosOfFraction(match[7]));
}

/** `yyyy-M-d`. Whatever follows a space is ignored. */
export function parseDate(text: string): number | null {
  const usual = text.length === 10 || text[10] === ' ' ? leadingDate(text) : Number.NaN;
  if (!Number.isNaN(usual)) return usual;
  const match = DATE.exec(text);
  return match && lenientDate(Number(match[1]), Number(match[2]), Number(match[3]));
}

/** `yyyy-M-d H:m:s[.f]`, as in a text file. Since Hive 3.1, ISO's `T` may stand for the space. */
export function parseTimestamp(text: string): Moment | null {
  if (text.length === 19 && text[10] === ' ' && text[13] === ':' && text[16] === ':') {
    const time = lenientSeconds(digitsAt(text, 11, 2), digitsAt(text, 14, 2), digitsAt(text, 17, 2));
    const seconds = leadingDate(text) * SECONDS_PER_DAY + time;
    if (!Number.isNaN(seconds)) return momentOf(seconds, 0);
  }
  return momentOfMatch(TIMESTAMP.exec(text));
}

/** As CAST does it: also a date alone, and a zone, which is dropped. */
export function parseLooseTimestamp(text: string): Moment | null {
  const moment =
    text.length > 10 ? (parseTimestamp(text) ?? momentOfMatch(LOOSE_TIMESTAMP.exec(text))) : null;
  if (moment !== null) return moment;
  const date = parseDate(text);
  return date === null ? null : momentOfDate(date);
}

/** `years-months`, as a number of months. */
export function parseYearMonthInterval(text: string): number | null {
  const match = /^([+-]?)(\d{1,8})-(\d+)$/.exec(text.trim());
  if (!match || Number(match[3]) > 11) return null;
  const months = Number(match[2]) * 12 + Number(match[3]);
  return match[1] === '-' ? 0 - months : months;
}

/** `days hours:minutes:seconds[.fraction]` */
export function parseDayTimeInterval(text: string): Moment | null {
  const match = /^([+-]?)(\d{1,10}) (\d+):(\d+):(\d+)(?:\.(\d{1,9}))?$/.exec(text.trim());
  if (!match) return null;
  const [days, hours, minutes, seconds] = match.slice(2, 6).map(Number) as [number, number, number, number];
  if (hours > 23 || minutes > 59 || seconds > 59) return null;
  const length = momentOf(
    days * SECONDS_PER_DAY + hours * 3600 + minutes * 60 + seconds,
    nanosOfFraction(match[6]),
  );
  return match[1] === '-' ? negateExact(length) : length;
}
