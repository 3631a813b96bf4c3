import { addExact, multiplyExact } from '../../types/exact.ts';
import { momentOfNanos, MICROS_PER_SECOND, nanosOf, secondsOf } from '../../types/moment.ts';
import type { Exact, Moment } from '../../types/value.ts';

/** From a count of milli-, micro- or nanoseconds. */
export function momentOfTicks(ticks: Exact, ticksPerSecond: number): Moment {
  if (typeof ticks === 'number' && ticksPerSecond <= MICROS_PER_SECOND) {
    const micros = ticks * (MICROS_PER_SECOND / ticksPerSecond);
    if (Number.isSafeInteger(micros)) return micros;
  }
  return momentOfNanos(BigInt(ticks) * BigInt(1e9 / ticksPerSecond));
}

/** Rounds down. */
export function ticksOf(moment: Moment, ticksPerSecond: number): Exact {
  const whole = multiplyExact(secondsOf(moment), ticksPerSecond);
  return addExact(whole, Math.floor(nanosOf(moment) / (1e9 / ticksPerSecond)));
}
