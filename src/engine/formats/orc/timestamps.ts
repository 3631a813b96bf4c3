import type { Vector } from '../../columns/vector.ts';
import { momentOf, nanosOf, secondsOf } from '../../types/moment.ts';
import { TIMESTAMP } from '../../types/type.ts';
import type { Exact, Moment } from '../../types/value.ts';
import { Exacts } from '../binary/exacts.ts';
import { wallClockIn } from '../binary/writer-zone.ts';

/** Seconds count from the start of 2015, in the writer's zone. */
const EPOCH_SECONDS = 1_420_070_400;

/** The low three bits say how many trailing zeros were dropped, less one. */
function unpackNanos(packed: Exact): number {
  const signed = typeof packed === 'number' ? packed : Number(BigInt.asIntN(64, packed));
  const zeros = signed & 7;
  return Math.floor(signed / 8) * (zeros === 0 ? 1 : 10 ** (zeros + 1));
}

function packNanos(nanos: number): Exact {
  let zeros = 0;
  if (nanos !== 0 && nanos % 100 === 0)
    for (nanos /= 100, zeros = 1; nanos % 10 === 0 && zeros < 7; zeros++) nanos /= 10;
  return nanos < 0 ? BigInt.asUintN(64, BigInt(nanos * 8 + zeros)) : nanos * 8 + zeros;
}

/** Java's writer rounds milliseconds towards zero, so before 1970 the stored second is one too late. */
function isStoredLate(seconds: number, nanos: number): boolean {
  return seconds < 0 && nanos > 999_999;
}

export function decodeTimestamps(seconds: Exacts, nanos: Exacts, zone: string | undefined): Vector {
  const wallClock = wallClockIn(zone);
  const epoch = wallClock
    ? 2 * EPOCH_SECONDS - secondsOf(wallClock(momentOf(EPOCH_SECONDS, 0)))
    : EPOCH_SECONDS;
  const out = new Exacts(seconds.numbers.length);
  for (let i = 0; i < out.numbers.length; i++) {
    const second = epoch + seconds.numbers[i]!;
    const fraction = unpackNanos(nanos.get(i));
    const instant = momentOf(isStoredLate(second, fraction) ? second - 1 : second, fraction);
    out.set(i, wallClock ? wallClock(instant) : instant);
  }
  return out.toVector(TIMESTAMP);
}

export function encodeTimestamps(moments: ArrayLike<Moment>): { seconds: Float64Array; nanos: Exact[] } {
  const seconds = new Float64Array(moments.length);
  const nanos = new Array<Exact>(moments.length);
  for (let i = 0; i < moments.length; i++) {
    const [second, fraction] = [secondsOf(moments[i]!), nanosOf(moments[i]!)];
    const late = isStoredLate(second, fraction);
    seconds[i] = second + Number(late) - EPOCH_SECONDS;
    // The last second of 1969 would be taken for the first of 1970, were its fraction not negative.
    nanos[i] = packNanos(late && second === -1 ? fraction - 1e9 : fraction);
  }
  return { seconds, nanos };
}
