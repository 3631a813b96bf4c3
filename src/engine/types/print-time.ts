import { dateOfMoment, dayOf, monthOf, secondOfDay, yearOf } from './calendar.ts';
import { negateExact } from './exact.ts';
import { nanosOf } from './moment.ts';
import type { Moment } from './value.ts';

const TWO_DIGITS = Array.from({ length: 60 }, (_, number) => String(number).padStart(2, '0'));

export function printDate(date: number): string {
  const year = yearOf(date);
  const digits = year >= 1000 ? year : (year < 0 ? '-' : '') + String(Math.abs(year)).padStart(4, '0');
  return `${digits}-${TWO_DIGITS[monthOf(date)]}-${TWO_DIGITS[dayOf(date)]}`;
}

function printTimeOfDay(moment: Moment): string {
  const seconds = secondOfDay(moment);
  return `${TWO_DIGITS[(seconds / 3600) | 0]}:${TWO_DIGITS[((seconds / 60) | 0) % 60]}:${TWO_DIGITS[seconds % 60]}`;
}

function printNanos(moment: Moment): string {
  return String(nanosOf(moment)).padStart(9, '0');
}

export function printTimestamp(moment: Moment): string {
  const whole = `${printDate(dateOfMoment(moment))} ${printTimeOfDay(moment)}`;
  return nanosOf(moment) === 0 ? whole : `${whole}.${printNanos(moment).replace(/0+$/, '')}`;
}

export function printYearMonthInterval(months: number): string {
  if (months < 0) return `-${printYearMonthInterval(-months)}`;
  return `${Math.floor(months / 12)}-${months % 12}`;
}

export function printDayTimeInterval(length: Moment): string {
  if (length < 0) return `-${printDayTimeInterval(negateExact(length))}`;
  return `${dateOfMoment(length)} ${printTimeOfDay(length)}.${printNanos(length)}`;
}
