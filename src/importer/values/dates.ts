import type { DateOrder } from '../../connection/imports.ts';
import { dateOf, dayOf } from '../../engine/values.ts';

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);

/** Hive's own spelling, on a day that every year has. */
const PLAIN =
  /^\d{4}-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30))(?:[ T](?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d)?$/;
const CLOCK =
  /(?:T|,? +(?:at )?)(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)?\s?([ap]m)? ?(Z|(?:UTC|GMT)(?:[+-]\d(?::\d\d)?)?|(?:UTC|GMT)?[+-]\d\d(?::?\d\d)?)?$/i;
const YEAR_FIRST = /^(\d{4})(?:([-/.])(\d\d?)\2(\d\d?)|(年)(\d\d?)月(\d\d?)日)$/;
const YEAR_LAST = /^(\d\d?)([-/]|\. ?)(\d\d?)\2(\d{4}|\d\d)$/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i;
const DAY_THEN_NAME =
  /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[- /]?(?<name>[a-z]{3,9})\.?,?[- /]?(?<year>\d{4}|\d\d)$/i;
const NAME_THEN_DAY = /^(?<name>[a-z]{3,9})\.?[- ](?<day>\d\d?)(?:st|nd|rd|th)?,?[- ](?<year>\d{4})$/i;

type Fields = readonly [year: string, month: string, day: string];

interface WrittenTime {
  /** `yyyy-MM-dd`, and `HH:mm:ss[.f]` if a time was given; in UTC if a zone was. */
  readonly text: string;
  readonly hasZone: boolean;
  /** The year, if it is written with two digits. */
  readonly shortYear?: number;
}

function fieldsOf(text: string, order: DateOrder): Fields | undefined {
  const iso = YEAR_FIRST.exec(text);
  if (iso) return [iso[1]!, iso[3] ?? iso[6]!, iso[4] ?? iso[7]!];
  const numeric = YEAR_LAST.exec(text);
  if (numeric) {
    const [first, separator, second, third] = numeric.slice(1) as [string, string, string, string];
    // 1.2.10 is a version.
    if (separator === '.' && text.length < 8) return undefined;
    if (order === 'ymd') return /^\d\d-\d\d-\d\d$/.test(text) ? [first, second, third] : undefined;
    return order === 'dmy' ? [third, second, first] : [third, first, second];
  }
  const rest = text.replace(WEEKDAY, '');
  const named = (DAY_THEN_NAME.exec(rest) ?? NAME_THEN_DAY.exec(rest))?.groups;
  if (!named) return undefined;
  const month = MONTHS.findIndex((name) => name.startsWith(named.name!.toLowerCase())) + 1;
  return [named.year!, String(month), named.day!];
}

export function fullYear(shortYear: number, firstYear: number): number {
  return firstYear + ((shortYear - (firstYear % 100) + 100) % 100);
}

/** Nothing for a day that the calendar does not have. */
function isoDate([written, month, day]: Fields, firstYear: number): string | undefined {
  const year = written.length === 4 ? written : String(fullYear(Number(written), firstYear));
  const exists = +month >= 1 && +month <= 12 && dayOf(dateOf(+year, +month, +day)) === +day;
  return exists ? `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}` : undefined;
}

function offsetMinutes(zone = ''): number {
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d?):?(\d\d)?/.exec(zone) ?? [];
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}

function withClock(date: string, clock: RegExpExecArray): string | undefined {
  const [, written, minute, second = '00', fraction, half, zone] = clock;
  const hour = half ? (Number(written) % 12) + (/p/i.test(half) ? 12 : 0) : Number(written);
  if (Number(written) > (half ? 12 : 23) || Number(minute) > 59 || Number(second) > 59) return undefined;
  let time = `${date} ${String(hour).padStart(2, '0')}:${minute}:${second}`;
  const offset = zone ? offsetMinutes(zone) : 0;
  if (offset !== 0) {
    const utc = new Date(Date.parse(`${time.replace(' ', 'T')}Z`) - offset * 60_000);
    time = utc.toISOString().slice(0, 19).replace('T', ' ');
  }
  return fraction ? `${time}.${fraction}` : time;
}

/** A date, with or without a time. `order` matters only where all three fields are numbers and no year leads. */
export function readTime(written: string, order: DateOrder, firstYear = 2000): WrittenTime | undefined {
  if (PLAIN.test(written))
    return {
      text: written[10] === 'T' ? written.replace('T', ' ') : written,
      hasZone: false,
    };
  const clock = CLOCK.exec(written);
  const fields = fieldsOf(clock ? written.slice(0, clock.index) : written, order);
  const date = fields && isoDate(fields, firstYear);
  const text = date && clock ? withClock(date, clock) : date;
  if (!text) return undefined;
  return {
    text,
    hasZone: offsetMinutes(clock?.[6]) !== 0,
    shortYear: fields![0].length === 2 ? Number(fields![0]) : undefined,
  };
}

/** Whether the order of the fields could matter. */
export function dependsOnOrder(written: string): boolean {
  return /^\d\d?[-/.] ?\d/.test(written);
}
