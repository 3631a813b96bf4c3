import { dateOf, dateOfMoment, onDate } from '../../types/calendar.ts';
import { momentOf, nanosOf, secondsOf } from '../../types/moment.ts';
import { findTimeZone } from '../../types/time-zone.ts';
import type { HiveType } from '../../types/type.ts';
import type { Exact } from '../../types/value.ts';

/** How a file's writer turned dates and wall-clock times into numbers. */
export interface WriterClock {
  /** Timestamps are stored in UTC, and were taken to be in this zone. */
  readonly zone: string | undefined;
  /** Days before the Gregorian reform were taken to be Julian, as in Java's old classes. */
  readonly julian: boolean;
}

/** The key under which Hive notes the zone in Parquet and Avro files. */
export const WRITER_ZONE_KEY = 'writer.time.zone';

const REFORM = dateOf(1582, 10, 15);
/** 1 March of the year 0 in the Julian calendar. Counting from March puts leap days last. */
const JULIAN_START = -719_470;

/** The day that has, in our calendar, the name that this one has in the Julian calendar. */
function fromJulian(date: number): number {
  if (date >= REFORM) return date;
  const year = Math.floor((4 * (date - JULIAN_START) + 3) / 1461);
  return dateOf(year, 3, 1) + date - JULIAN_START - Math.floor((1461 * year) / 4);
}

/** Turns stored values of a type back into those that were written. Undefined if they are the same. */
export function restorerFor(
  type: HiveType,
  { zone, julian }: WriterClock,
): ((stored: Exact) => Exact) | undefined {
  if (type.kind === 'date') return julian ? (date) => fromJulian(date as number) : undefined;
  const shifted = zone !== undefined && !/^(Etc\/)?(UTC|GMT|Z)$/.test(zone);
  if (type.kind !== 'timestamp' || !(shifted || julian)) return undefined;
  const timeZone = shifted ? findTimeZone(zone) : undefined;
  return (instant) => {
    const seconds = secondsOf(instant);
    const local = timeZone ? momentOf(seconds + timeZone.offsetAt(seconds), nanosOf(instant)) : instant;
    return julian && dateOfMoment(local) < REFORM ? onDate(local, fromJulian(dateOfMoment(local))) : local;
  };
}
