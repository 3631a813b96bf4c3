import { dateOfMoment, dayOf, monthOf, secondOfDay, weekdayOf, yearOf } from '../calendar.ts';
import { nanosOf } from '../moment.ts';
import type { Moment } from '../value.ts';
import { remembered } from '../remembered.ts';
import { DAY_NAMES, MONTH_NAMES, type PatternPart, splitPattern } from './time-pattern.ts';
import { dayOfWeek, dayOfYear, saturdayOf } from '../weeks.ts';

type Reader<T> = (date: number, second: number, millis: number) => T;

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

function writerFor(part: PatternPart): Reader<string> {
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
      return () => (count > 3 ? 'Coordinated Universal Time' : 'UTC');
    case 'Z':
      return () => '+0000';
    case 'X':
      return () => 'Z';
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

/** Writes times in a pattern of Java's SimpleDateFormat; undefined if the pattern is not one. */
export const timeFormatterFor = remembered((pattern): ((moment: Moment) => string) | undefined => {
  const writers = splitPattern(pattern)?.map(writerFor);
  if (!writers) return undefined;
  return (moment) => {
    const [date, second, millis] = [dateOfMoment(moment), secondOfDay(moment), (nanosOf(moment) / 1e6) | 0];
    let text = '';
    for (const write of writers) text += write(date, second, millis);
    return text;
  };
});
