/** The text of values whose types Parquet and Avro have, and Hive lacks. It loses nothing of them. */

import { viewOf } from '../../columns/byte-ranges.ts';
import { secondsOf } from '../../types/moment.ts';
import { printDecimal } from '../../types/print-number.ts';
import { printTimestamp } from '../../types/print-time.ts';
import type { Exact } from '../../types/value.ts';
import { ByteReader } from './byte-reader.ts';
import { ensure } from './damage.ts';
import { momentOfTicks } from './ticks.ts';

/** `09:30:00`, or `09:30:00.25`. Some writers count the end of the day, which is `24:00:00`. */
export function printTimeOfTicks(ticks: Exact, ticksPerSecond: number): string {
  if (ticks < 0) return `-${printTimeOfTicks(-ticks, ticksPerSecond)}`;
  const moment = momentOfTicks(ticks, ticksPerSecond);
  const timestamp = printTimestamp(moment);
  const hours = String(Math.floor(secondsOf(moment) / 3600)).padStart(2, '0');
  return hours + timestamp.slice(timestamp.indexOf(':'));
}

export function printUuid(bytes: Uint8Array): string {
  const digits = Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
  return digits.replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

/** Months, days and milliseconds, as ISO 8601 writes them: `P14M3DT0.5S`. */
export function printDuration(bytes: Uint8Array): string {
  const [months, days, millis] = [0, 4, 8].map((at) => viewOf(bytes).getUint32(at, true));
  return `P${months}M${days}DT${millis! / 1000}S`;
}

/** Far more digits than any database's decimal has. */
const MAX_SCALE = 10_000;

/** A decimal of more digits than DECIMAL holds, from a big-endian integer in two's complement. */
export function printWideDecimal(unscaled: Uint8Array, scale: number): string {
  ensure(Math.abs(scale) <= MAX_SCALE, 'a decimal has an impossible scale');
  const integer = new ByteReader(unscaled).integer(unscaled.length, true);
  return scale < 0 ? String(BigInt(integer) * 10n ** BigInt(-scale)) : printDecimal(integer, scale);
}
