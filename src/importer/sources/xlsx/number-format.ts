/** A sheet stores numbers, dates, times and codes alike as numbers. Only a cell's format says which it is. */

import { JsonNumber } from '../../../engine/values.ts';
import { type Cell, StatedTime } from '../../chunk.ts';
import { codeFormatter } from './code-format.ts';

/** Takes a number as the sheet's XML has it. */
export type NumberReader = (stored: string) => Cell;

const DAY = 86_400_000;
const DAY_ZERO = { 1900: Date.UTC(1899, 11, 30), 1904: Date.UTC(1904, 0, 1) };
const END_OF_DATES = Date.UTC(10_000, 0, 1);
const START_OF_DATES = Date.parse('0001-01-01T00:00Z');
/** Spreadsheets count a 29 February 1900, which is this day. */
const FALSE_LEAP_DAY = 60;
/** In the format of a time of day, more days than these are a moment whose date is hidden. */
const LONGEST_DURATION = 3653;
/** A spreadsheet shows 15 digits. */
const SHOWN_DIGITS = 15;
const SHORT_DIGITS = 11;

export type DateSystem = keyof typeof DAY_ZERO;

/** The formats that a workbook names by number alone. From 27 on, most are East Asian or Thai. */
const BUILT_IN: readonly (readonly [first: number, last: number, code: string])[] = [
  [18, 21, 'h:mm'],
  [32, 33, 'h:mm'],
  [45, 45, 'mm:ss'],
  [46, 46, '[h]:mm:ss'],
  [47, 47, 'mm:ss.0'],
  [14, 22, 'yyyy'],
  [27, 36, 'yyyy'],
  [50, 58, 'yyyy'],
  [71, 81, 'yyyy'],
];

export function builtInFormat(id: number): string {
  return BUILT_IN.find(([first, last]) => id >= first && id <= last)?.[2] ?? '';
}

/** A formula's 0.30000000000000004 is the 0.3 that the sheet shows. A number that is long either way stays whole. */
function plainNumber(stored: string): JsonNumber {
  if (/^-?(?:0|[1-9]\d*)$/.test(stored)) return new JsonNumber(stored);
  const number = Number(stored);
  const short = Number(number.toPrecision(SHORT_DIGITS));
  return new JsonNumber(String(Number(number.toPrecision(SHOWN_DIGITS)) === short ? short : number));
}

/** A fraction of a day may lie a millisecond beside the second that was meant. */
function millisecondsOf(days: number): number {
  const second = Math.round((days * DAY) / 1000) * 1000;
  return Math.abs(second - days * DAY) < 0.9 ? second : Math.round(days * DAY);
}

/** `09:30:00`, with as many hours as it takes. */
function duration(days: number): string {
  const time = millisecondsOf(Math.abs(days));
  const hours = String(Math.floor(time / 3_600_000)).padStart(2, '0');
  return (
    (days < 0 ? '-' : '') +
    hours +
    new Date(time % DAY)
      .toISOString()
      .slice(13)
      .replace(/(\.000)?Z/, '')
  );
}

/** Takes ISO 8601. */
export function statedTime(iso: string): StatedTime {
  return new StatedTime(iso.replace(/(T00:00:00)?(\.000)?Z?$/, '').replace('T', ' '));
}

function moment(days: number, system: DateSystem): Cell {
  const isBeforeLeapDay = system === 1900 && days >= 1 && days < FALSE_LEAP_DAY;
  const time = DAY_ZERO[system] + millisecondsOf(days) + (isBeforeLeapDay ? DAY : 0);
  const isDate = time >= START_OF_DATES && time < END_OF_DATES;
  return isDate ? statedTime(new Date(time).toISOString()) : new JsonNumber(String(days));
}

export function numberReader(format: string, system: DateSystem): NumberReader {
  const letters = format.replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general/gis, '');
  if (/\[[hms]+\]/i.test(letters)) return (stored) => duration(Number(stored));
  const hasClock = /[hs]/i.test(letters);
  if (/[yd]/i.test(letters) || (!hasClock && /m/i.test(letters))) {
    // The 1900 system has no date before day 1.
    const isTimeOfDay = (days: number): boolean => system === 1900 && days >= 0 && days < 1;
    return (stored) =>
      isTimeOfDay(Number(stored)) ? duration(Number(stored)) : moment(Number(stored), system);
  }
  if (hasClock)
    return (stored) =>
      Number(stored) < LONGEST_DURATION ? duration(Number(stored)) : moment(Number(stored), system);
  const code = codeFormatter(format);
  return code ? (stored) => (/^\d+$/.test(stored) ? code(stored) : plainNumber(stored)) : plainNumber;
}
