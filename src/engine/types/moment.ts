import { floorMod } from './exact.ts';
import type { Moment } from './value.ts';

export const MICROS_PER_SECOND = 1_000_000;
export const SECONDS_PER_DAY = 86_400;
const NANOS_PER_SECOND = 1_000_000_000n;

export function momentOfNanos(nanos: bigint): Moment {
  const micros = Number(nanos / 1000n);
  return nanos % 1000n === 0n && Number.isSafeInteger(micros) ? micros : nanos;
}

function momentToNanos(moment: Moment): bigint {
  return typeof moment === 'number' ? BigInt(moment) * 1000n : moment;
}

/** Whole seconds plus whole nanoseconds; either may be negative. */
export function momentOf(seconds: number, nanos: number): Moment {
  if (nanos % 1000 === 0 && Math.abs(seconds) < 9e9 && Math.abs(nanos) < 1e12) {
    return seconds * MICROS_PER_SECOND + nanos / 1000 + 0;
  }
  return momentOfNanos(BigInt(seconds) * NANOS_PER_SECOND + BigInt(nanos));
}

/** The nanoseconds past `secondsOf`: 0 to 999,999,999. */
export function nanosOf(moment: Moment): number {
  if (typeof moment === 'number') return floorMod(moment, MICROS_PER_SECOND) * 1000;
  return Number(((moment % NANOS_PER_SECOND) + NANOS_PER_SECOND) % NANOS_PER_SECOND);
}

/** Whole seconds, rounded down. */
export function secondsOf(moment: Moment): number {
  if (typeof moment === 'number') return Math.floor(moment / MICROS_PER_SECOND);
  return Number((moment - BigInt(nanosOf(moment))) / NANOS_PER_SECOND);
}

export function compareMoments(a: Moment, b: Moment): number {
  if (typeof a === 'number' && typeof b === 'number') return a - b;
  return Number(momentToNanos(a) - momentToNanos(b));
}

export function addMoments(a: Moment, b: Moment): Moment {
  if (typeof a === 'number' && typeof b === 'number' && Number.isSafeInteger(a + b)) return a + b;
  return momentOfNanos(momentToNanos(a) + momentToNanos(b));
}

export function momentOfMillis(millis: number): Moment {
  const seconds = Math.floor(millis / 1000);
  return momentOf(seconds, (millis - seconds * 1000) * 1e6);
}
