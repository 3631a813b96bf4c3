import { dateOfMoment, dayOf, monthOf, secondOfDay, weekdayOf, yearOf } from '../calendar.ts';
import { nanosOf } from '../moment.ts';
import type { Moment } from '../value.ts';
import { memoized } from '../memoized.ts';
import { DAY_NAMES, MONTH_NAMES, type PatternPart, splitPattern } from './time-pattern.ts';
import { dayOfWeek, dayOfYear, saturdayOf } from '../weeks.ts';
import { printOffset } from '../time-zone.ts';

/** What the letters `z`, `Z` and `X` write. */
export interface ShownZone {
  readonly offset: number;
  readonly name: (isLong: boolean) => string;
}

const SHOWN_UTC: ShownZone = { offset: 0, name: (isLong) => (isLong ? 'Coordinated Universal Time' : 'UTC') };

type Reader<T> = (date: number, second: number, millis: number) => T;
type Writer = (date: number, second: number, millis: number, zone: ShownZone) => string;

const hourOf = (second: number): number => (second / 3600) | 0;
const yearOfEra = (year: number): number => (year > 0 ? year : 1 - year);

const NUMBERS: Readonly<Record<string, Reader<number>>> = {
  y: (date) => yearOfEra(yearOf(date)),
  Y: (date) => yearOfEra(yearOf(saturdayOf(date))),
  M: monthOf,
  L: monthOf,
  w: (date) => Math.ceil(dayOfYear(saturdayOf(date)) / 7),
  W: (date) => Math.ceil((dayOf(date) + 7 - dayOfWeek(date)) / 7),
  D: dayOfYear,
  d: dayOf,
  F: (date) => Math.ceil(dayOf(date) / 7),
  u: (date) => weekdayOf(date) + 1,
  H: (_, second) => hourOf(second),
  k: (_, second) => hourOf(second) || 24,
  K: (_, second) => hourOf(second) % 12,
  h: (_, second) => hourOf(second) % 12 || 12,
  m: (_, second) => ((second / 60) | 0) % 60,
  s: (_, second) => second % 60,
  S: (_, __, millis) => millis,
};

function writerFor(part: PatternPart): Writer {
  if (typeof part === 'string') return () => part;
  const { letter, count } = part;
  const spell = (names: string[]): string[] => (count > 3 ? names : names.map((name) => name.slice(0, 3)));
  const [months, days] = [spell(MONTH_NAMES), spell(DAY_NAMES)];
  if ('ML'.includes(letter) && count > 2) return (date) => months[monthOf(date) - 1]!;
  switch (letter) {
    case 'E':
      return (date) => days[weekdayOf(date)]!;
    case 'G':
      return (date) => (yearOf(date) > 0 ? 'AD' : 'BC');
    case 'a':
      return (_, second) => (hourOf(second) < 12 ? 'AM' : 'PM');
    case 'z':
      return (_, __, ___, zone) => zone.name(count > 3);
    case 'Z':
      return (_, __, ___, { offset }) => (offset === 0 ? '+0000' : printOffset(offset, ''));
    case 'X':
      return (_, __, ___, { offset }) =>
        offset === 0 ? 'Z' : printOffset(offset, count > 2 ? ':' : '').slice(0, count === 1 ? 3 : undefined);
    default: {
      const read = NUMBERS[letter]!;
      const modulus = 'yY'.includes(letter) && count === 2 ? 100 : 1e7;
      const padded: string[] = [];
      return (date, second, millis) => {
        const value = read(date, second, millis) % modulus;
        return (padded[value] ??= String(value).padStart(count, '0'));
      };
    }
  }
}

/** What a part of a pattern depends on, if that is only the date or only the minute of the day. */
type Dependence = 'date' | 'minute' | 'other';

function dependenceOf(letter: string): Dependence {
  return 'aHhKkm'.includes(letter) ? 'minute' : 'sSzZX'.includes(letter) ? 'other' : 'date';
}

/** A slot for every minute of a day, or for each day of five years. */
const CACHE_SLOTS = 2048;
const MOST_CACHES = 4;

function cachingWriter(writers: readonly Writer[], isByDate: boolean): Writer {
  const keys = new Float64Array(CACHE_SLOTS).fill(Number.NaN);
  const texts = new Array<string>(CACHE_SLOTS).fill('');
  return (date, second, millis, zone) => {
    const key = isByDate ? date : (second / 60) | 0;
    const slot = key & (CACHE_SLOTS - 1);
    if (keys[slot] !== key) {
      keys[slot] = key;
      texts[slot] = writers.map((write) => write(date, second, millis, zone)).join('');
    }
    return texts[slot]!;
  };
}

/** Adjacent parts that depend on the same share one cached text: `dd/MM/yyyy HH:mm` is two look-ups. */
function writersFor(parts: readonly PatternPart[]): Writer[] {
  const runs: { readonly dependence: Dependence; readonly writers: Writer[] }[] = [];
  for (const part of parts) {
    const last = runs.at(-1);
    const dependence = typeof part === 'string' ? (last?.dependence ?? 'date') : dependenceOf(part.letter);
    if (last?.dependence === dependence) last.writers.push(writerFor(part));
    else runs.push({ dependence, writers: [writerFor(part)] });
  }
  return runs.flatMap(({ dependence, writers }, at) =>
    dependence === 'other' || at >= MOST_CACHES ? writers : cachingWriter(writers, dependence === 'date'),
  );
}

/** Whatever takes a text piece by piece. */
interface TextSink {
  appendString(piece: string): unknown;
}

export interface TimeFormatter {
  (moment: Moment, zone?: ShownZone): string;
  readonly writeTo: (sink: TextSink, moment: Moment, zone?: ShownZone) => void;
  /** Times within one whole stretch of so many seconds are written alike. Absent if fractions show. */
  readonly seconds?: number;
  readonly showsZone: boolean;
}

const SECONDS_SHOWN: readonly (readonly [letters: RegExp, seconds: number | undefined])[] = [
  [/S/, undefined],
  [/s/, 1],
  [/m/, 60],
  [/[aHhKk]/, 3600],
  [/^/, 86_400],
];

/** Writes times in a pattern of Java's SimpleDateFormat; undefined if the pattern is not one. */
export const timeFormatterFor = memoized((pattern): TimeFormatter | undefined => {
  const parts = splitPattern(pattern);
  if (!parts) return undefined;
  const writers = writersFor(parts);
  const writeTo = (sink: TextSink, moment: Moment, zone = SHOWN_UTC): void => {
    const [date, second, millis] = [dateOfMoment(moment), secondOfDay(moment), (nanosOf(moment) / 1e6) | 0];
    for (let at = 0; at < writers.length; at++) sink.appendString(writers[at]!(date, second, millis, zone));
  };
  let text = '';
  const joiner = { appendString: (piece: string) => (text += piece) };
  const format = (moment: Moment, zone?: ShownZone): string => {
    text = '';
    writeTo(joiner, moment, zone);
    return text;
  };
  const letters = parts.map((part) => (typeof part === 'string' ? '' : part.letter)).join('');
  return Object.assign(format, {
    writeTo,
    showsZone: /[zZX]/.test(letters),
    seconds: SECONDS_SHOWN.find(([shown]) => shown.test(letters))![1],
  });
});
