import type { Vector } from '../../columns/vector.ts';
import { momentOf, nanosOf, secondsOf } from '../../types/moment.ts';
import { TIMESTAMP } from '../../types/type.ts';
import type { Exact, Moment } from '../../types/value.ts';
import { Exacts } from '../binary/exacts.ts';
import { restorerFor, type WriterClock } from '../binary/writer-clock.ts';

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

export function decodeTimestamps(seconds: Exacts, nanos: Exacts, clock: WriterClock): Vector {
  const restore = restorerFor(TIMESTAMP, clock);
  const zoneOffset = restore ? secondsOf(restore(momentOf(EPOCH_SECONDS, 0))) - EPOCH_SECONDS : 0;
  const out = new Exacts(seconds.numbers.length);
  for (let i = 0; i < out.numbers.length; i++) {
    const second = EPOCH_SECONDS - zoneOffset + seconds.numbers[i]!;
    const fraction = unpackNanos(nanos.get(i));
    const instant = momentOf(isStoredLate(second, fraction) ? second - 1 : second, fraction);
    out.set(i, restore ? restore(instant) : instant);
  }
  return out.toVector(TIMESTAMP);
}

export interface EncodedTimestamps {
  readonly seconds: Float64Array;
  readonly nanos: readonly Exact[];
  /**
   * Stored late, the last second of 1969 in UTC would be taken for the first of 1970. It gets a negative fraction
   * instead, which not every reader accepts.
   */
  readonly needsOtherZone: boolean;
}

/** For a stripe that claims to be written in a zone that is `zoneOffset` seconds ahead of UTC. */
export function encodeTimestamps(moments: ArrayLike<Moment>, zoneOffset: number): EncodedTimestamps {
  const seconds = new Float64Array(moments.length);
  const nanos = new Array<Exact>(moments.length);
  let needsOtherZone = false;
  for (let i = 0; i < moments.length; i++) {
    const [second, fraction] = [secondsOf(moments[i]!), nanosOf(moments[i]!)];
    const late = isStoredLate(second - zoneOffset, fraction);
    const ambiguous = late && second - zoneOffset === -1;
    seconds[i] = second + Number(late) - EPOCH_SECONDS;
    nanos[i] = packNanos(ambiguous ? fraction - 1e9 : fraction);
    needsOtherZone ||= ambiguous;
  }
  return { seconds, nanos, needsOtherZone };
}
