import type { ByteRanges } from '../../columns/byte-ranges.ts';
import { dateOf } from '../../types/calendar.ts';
import { MICROS_PER_SECOND, SECONDS_PER_DAY } from '../../types/moment.ts';
import { ABSENT, type Draft, UNREAD } from './draft.ts';
import { POWERS_OF_TEN } from './read-numbers.ts';

const SPACE = 0x20;
const DASH = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const COLON = 0x3a;
const LETTER_T = 0x54;

const DATE_LENGTH = 'yyyy-MM-dd'.length;
const TIMESTAMP_LENGTH = 'yyyy-MM-dd HH:mm:ss'.length;
const MICRO_DIGITS = 6;

/** So far below zero that any sum it enters stays negative. */
const INVALID = -0x100000;

function digitAt(bytes: Uint8Array, at: number): number {
  const digit = bytes[at]! - ZERO;
  return digit >>> 0 <= 9 ? digit : INVALID;
}

function pairAt(bytes: Uint8Array, at: number): number {
  return digitAt(bytes, at) * 10 + digitAt(bytes, at + 1);
}

/** The first day of each month from 1700 to 2199, and the next. A timestamp in those years is a safe number of microseconds. */
const FIRST_YEAR = 1700;
const MONTH_STARTS = Int32Array.from({ length: 500 * 12 + 1 }, (_, month) =>
  dateOf(FIRST_YEAR, month + 1, 1),
);

function dateAt(bytes: Uint8Array, at: number): number {
  const year = pairAt(bytes, at) * 100 + pairAt(bytes, at + 2) - FIRST_YEAR;
  const month = pairAt(bytes, at + 5);
  const day = pairAt(bytes, at + 8);
  const isUsual = bytes[at + 4] === DASH && bytes[at + 7] === DASH && year >= 0 && year < 500;
  if (!isUsual || month < 1 || month > 12 || day < 1) return INVALID;
  const date = MONTH_STARTS[year * 12 + month - 1]! + day - 1;
  return date < MONTH_STARTS[year * 12 + month]! ? date : INVALID;
}

/** The microseconds in ` HH:mm:ss[.ffffff]`, or a negative number. */
function timeAt(bytes: Uint8Array, at: number, end: number): number {
  const isUsual =
    (bytes[at] === SPACE || bytes[at] === LETTER_T) && bytes[at + 3] === COLON && bytes[at + 6] === COLON;
  const hour = pairAt(bytes, at + 1);
  const minute = pairAt(bytes, at + 4);
  const second = pairAt(bytes, at + 7);
  if (!isUsual || hour >>> 0 > 23 || minute >>> 0 > 59 || second >>> 0 > 59) return INVALID;
  const whole = (hour * 3600 + minute * 60 + second) * MICROS_PER_SECOND;
  const places = end - at - 10;
  if (places < 0) return whole;
  if (bytes[at + 9] !== POINT || places === 0 || places > MICRO_DIGITS) return INVALID;
  let fraction = 0;
  for (let i = at + 10; i < end; i++) fraction = fraction * 10 + digitAt(bytes, i);
  return fraction < 0 ? INVALID : whole + fraction * POWERS_OF_TEN[MICRO_DIGITS - places]!;
}

export function readDates({ bytes, starts, ends, length }: ByteRanges): Draft {
  const values = new Int32Array(length);
  const states = new Uint8Array(length);
  for (let row = 0; row < length; row++) {
    const size = ends[row]! - starts[row]!;
    const date = size === DATE_LENGTH ? dateAt(bytes, starts[row]!) : INVALID;
    if (date !== INVALID) values[row] = date;
    else states[row] = size > 0 ? UNREAD : ABSENT;
  }
  return { values, states };
}

export function readTimestamps({ bytes, starts, ends, length }: ByteRanges): Draft {
  const values = new Float64Array(length);
  const states = new Uint8Array(length);
  for (let row = 0; row < length; row++) {
    const start = starts[row]!;
    const end = ends[row]!;
    const date = end - start >= TIMESTAMP_LENGTH ? dateAt(bytes, start) : INVALID;
    const time = date === INVALID ? INVALID : timeAt(bytes, start + DATE_LENGTH, end);
    if (time >= 0) values[row] = date * SECONDS_PER_DAY * MICROS_PER_SECOND + time;
    else states[row] = end > start ? UNREAD : ABSENT;
  }
  return { values, states };
}
