import { floorMod } from './exact.ts';
import { momentOf, nanosOf, SECONDS_PER_DAY, secondsOf } from './moment.ts';
import type { Moment } from './value.ts';

// The Gregorian calendar, carried back before 1582 as Hive 3.1 does. Years are counted from 1 March here,
// which puts the leap day last.
const DAYS_PER_ERA = 146_097;
const EPOCH_FROM_MARCH_OF_YEAR_0 = 719_468;

/** Days since 1970-01-01. A month or day out of range rolls over, so month 13 is next January. */
export function dateOf(year: number, month: number, day: number): number {
  const months = year * 12 + month - 3;
  const years = Math.floor(months / 12);
  const leapDays = Math.floor(years / 4) - Math.floor(years / 100) + Math.floor(years / 400);
  const daysBeforeMonth = ((153 * (months - years * 12) + 2) / 5) | 0;
  return years * 365 + leapDays + daysBeforeMonth + day - 1 - EPOCH_FROM_MARCH_OF_YEAR_0;
}

/** Year, month and day in one number, so that nothing is allocated: year * 512 + month * 32 + day. */
export function packedFields(date: number): number {
  const days = date + EPOCH_FROM_MARCH_OF_YEAR_0;
  const era = Math.floor(days / DAYS_PER_ERA);
  const ofEra = (days - era * DAYS_PER_ERA) | 0;
  const year = ((ofEra - ((ofEra / 1460) | 0) + ((ofEra / 36_524) | 0) - ((ofEra / 146_096) | 0)) / 365) | 0;
  const ofYear = ofEra - (365 * year + (year >> 2) - ((year / 100) | 0));
  const month = ((5 * ofYear + 2) / 153) | 0;
  const day = ofYear - (((153 * month + 2) / 5) | 0) + 1;
  return (era * 400 + year) * 512 + (month < 10 ? month + 3 : month - 9 + 16) * 32 + day;
}

export function yearOf(date: number): number {
  return Math.floor(packedFields(date) / 512);
}

/** 1 to 12. */
export function monthOf(date: number): number {
  return (packedFields(date) >> 5) & 15;
}

/** 1 to 31. */
export function dayOf(date: number): number {
  return packedFields(date) & 31;
}

/** 0 for Monday to 6 for Sunday. */
export function weekdayOf(date: number): number {
  return floorMod(date + 3, 7);
}

export function lastDayOfMonth(date: number): number {
  return dateOf(yearOf(date), monthOf(date) + 1, 0);
}

/** The same day of a later month, or that month's last day if it is too short. */
export function addMonths(date: number, months: number): number {
  const year = yearOf(date);
  const month = monthOf(date) + months;
  return Math.min(dateOf(year, month, dayOf(date)), dateOf(year, month + 1, 0));
}

export function dateOfMoment(moment: Moment): number {
  return Math.floor(secondsOf(moment) / SECONDS_PER_DAY);
}

/** Midnight of a date. */
export function momentOfDate(date: number): Moment {
  return momentOf(date * SECONDS_PER_DAY, 0);
}

export function secondOfDay(moment: Moment): number {
  return floorMod(secondsOf(moment), SECONDS_PER_DAY);
}

/** The same time of day on another date. */
export function onDate(moment: Moment, date: number): Moment {
  return momentOf(date * SECONDS_PER_DAY + secondOfDay(moment), nanosOf(moment));
}
