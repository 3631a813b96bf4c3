import { dateOfMoment, dayOf, monthOf, secondOfDay, weekdayOf, yearOf } from '../calendar.ts';
import { DAY_NAMES, MONTH_NAMES } from '../java/time-pattern.ts';
import { nanosOf } from '../moment.ts';
import type { Moment } from '../value.ts';
import { dayOfWeek, dayOfYear, isoWeek, isoYear } from '../weeks.ts';
import { type FieldToken, MERIDIEM, PatternError, splitSqlPattern, WIDTHS } from './pattern.ts';

type Writer = (date: number, second: number, nanos: number) => string;

const LONGEST_NAME = 9;
const hourOf = (second: number): number => Math.floor(second / 3600);

/** A year is cut to the last digits that its field has room for. */
const NUMBERS: readonly (readonly [RegExp, (date: number, second: number) => number])[] = [
  [/^(Y+|R+)$/, yearOf],
  [/^IY*$/, isoYear],
  [/^MM$/, monthOf],
  [/^DDD$/, dayOfYear],
  [/^DD$/, dayOf],
  [/^D$/, dayOfWeek],
  [/^ID$/, (date) => weekdayOf(date) + 1],
  [/^Q$/, (date) => Math.ceil(monthOf(date) / 3)],
  [/^WW$/, (date) => Math.ceil(dayOfYear(date) / 7)],
  [/^W$/, (date) => Math.ceil(dayOf(date) / 7)],
  [/^IW$/, isoWeek],
  [/^HH24$/, (_, second) => hourOf(second)],
  [/^HH/, (_, second) => hourOf(second) % 12 || 12],
  [/^MI$/, (_, second) => Math.floor(second / 60) % 60],
  [/^SSSSS$/, (_, second) => second],
  [/^SS$/, (_, second) => second % 60],
];

/** MONTH gives MARCH, Month gives March, and month gives march. */
function spelledLike({ name, written, isUnpadded }: FieldToken, names: readonly string[]): string[] {
  const isShort = name === 'MON' || name === 'DY';
  const capitalized = name[0]! + name.slice(1).toLowerCase();
  if (![name, capitalized, name.toLowerCase()].includes(written))
    throw new PatternError(`Write ${name}, ${capitalized} or ${name.toLowerCase()}, not ${written}`);
  return names.map((full) => {
    const word = isShort ? full.slice(0, 3) : full.padEnd(isUnpadded ? 0 : LONGEST_NAME);
    return written === name ? word.toUpperCase() : written === capitalized ? word : word.toLowerCase();
  });
}

function writerFor(token: FieldToken): Writer {
  const { name, written, isUnpadded } = token;
  if (name.startsWith('MON')) {
    const names = spelledLike(token, MONTH_NAMES);
    return (date) => names[monthOf(date) - 1]!;
  }
  if (name === 'DAY' || name === 'DY') {
    const names = spelledLike(token, DAY_NAMES);
    return (date) => names[weekdayOf(date)]!;
  }
  if (MERIDIEM.test(name)) {
    const halves = ['A', 'P'].map((letter) => letter + name.slice(1));
    const cased = written[0] === name[0] ? halves : halves.map((half) => half.toLowerCase());
    return (_, second) => cased[Number(hourOf(second) >= 12)]!;
  }
  const width = WIDTHS.get(name)!;
  if (name === 'FF') return (_, __, nanos) => String(nanos).padStart(9, '0').replace(/0+$/, '') || '0';
  if (name.startsWith('FF')) return (_, __, nanos) => String(nanos).padStart(9, '0').slice(0, width);
  const read = NUMBERS.find(([names]) => names.test(name))?.[1];
  if (!read) throw new PatternError(`${name} cannot be written, since a DATE or TIMESTAMP has no zone`);
  return (date, second) => String(read(date, second) % 10 ** width).padStart(isUnpadded ? 0 : width, '0');
}

export function sqlTimeWriterFor(pattern: string): (moment: Moment) => string {
  const writers = splitSqlPattern(pattern).tokens.map(
    (token): Writer => (token.kind === 'field' ? writerFor(token) : () => token.written),
  );
  return (moment) => {
    const [date, second, nanos] = [dateOfMoment(moment), secondOfDay(moment), nanosOf(moment)];
    let text = '';
    for (const write of writers) text += write(date, second, nanos);
    return text;
  };
}
