import { dateOf } from '../calendar.ts';
import { memoized } from '../memoized.ts';
import { SECONDS_PER_DAY } from '../moment.ts';
import { findTimeZone, type TimeZone } from '../time-zone.ts';

const START_OF_1900 = dateOf(1900, 1, 1) * SECONDS_PER_DAY;
/** A time after the last change of any zone's standard time that is known. */
const SETTLED = dateOf(2037, 1, 1) * SECONDS_PER_DAY;
const STEP = 30 * SECONDS_PER_DAY;
const MOST_STEPS_OF_SUMMER = 10;

/**
 * The zone's offset without daylight saving, which `Intl` does not tell. It is summer time if the clocks were behind
 * their present offset both some months before and some months after.
 */
export function standardOffsetAt(seconds: number, zone: TimeZone): number {
  const offset = zone.offsetAt(seconds);
  const nearestLower = (direction: number): number => {
    for (let steps = 1; steps <= MOST_STEPS_OF_SUMMER; steps++) {
      const other = zone.offsetAt(seconds + direction * steps * STEP);
      if (other < offset) return other;
    }
    return offset;
  };
  return Math.max(nearestLower(-1), nearestLower(1));
}

/** A zone as SimpleDateFormat has it: before 1900 it keeps today's standard time, and not the local mean time. */
export const legacyZone = memoized((name): TimeZone => {
  const zone = findTimeZone(name);
  let standard: number | undefined;
  return {
    offsetAt: (seconds) =>
      seconds >= START_OF_1900 ? zone.offsetAt(seconds) : (standard ??= standardOffsetAt(SETTLED, zone)),
  };
});
