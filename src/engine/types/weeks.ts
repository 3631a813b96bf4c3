import { dateOf, weekdayOf, yearOf } from './calendar.ts';

export function dayOfYear(date: number): number {
  return date - dateOf(yearOf(date), 1, 0);
}

/** 1 for Sunday to 7 for Saturday. */
export function dayOfWeek(date: number): number {
  return ((weekdayOf(date) + 1) % 7) + 1;
}

/** An ISO week runs from Monday, and belongs to the year that its Thursday is in. */
export function isoWeek(date: number): number {
  return Math.ceil(dayOfYear(date - weekdayOf(date) + 3) / 7);
}

/** Java's patterns use American weeks, which run from Sunday and belong to the year that their Saturday is in. */
export function saturdayOf(date: number): number {
  return date - dayOfWeek(date) + 7;
}

/** The year of the date's ISO week. */
export function isoYear(date: number): number {
  return yearOf(date - weekdayOf(date) + 3);
}
