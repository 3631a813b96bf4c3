import { momentOf, nanosOf, secondsOf } from '../../types/moment.ts';
import { findTimeZone } from '../../types/time-zone.ts';
import type { Moment } from '../../types/value.ts';

/** The key under which Hive notes, in Parquet and Avro files, the zone that it turned timestamps into UTC from. */
export const WRITER_ZONE_KEY = 'writer.time.zone';

/** Turns stored instants back into the wall-clock times that were written. Undefined if they are the same. */
export function wallClockIn(zoneName: string | undefined): ((instant: Moment) => Moment) | undefined {
  if (!zoneName || /^(Etc\/)?(UTC|GMT|Z)$/.test(zoneName)) return undefined;
  const zone = findTimeZone(zoneName);
  return (instant) => {
    const seconds = secondsOf(instant);
    return momentOf(seconds + zone.offsetAt(seconds), nanosOf(instant));
  };
}
