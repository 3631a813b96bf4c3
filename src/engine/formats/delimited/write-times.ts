import { allocateRanges, type ByteRanges, NULL_END } from '../../columns/byte-ranges.ts';
import type { NumericVector } from '../../columns/vector.ts';
import { packedFields } from '../../types/calendar.ts';
import { MICROS_PER_SECOND, SECONDS_PER_DAY } from '../../types/moment.ts';

const ZERO = 0x30;
const BLANK = new TextEncoder().encode('0000-00-00 00:00:00.000000');
const WHOLE_SECONDS_LENGTH = 19;

function writePair(bytes: Uint8Array, at: number, value: number): void {
  const tens = (value / 10) | 0;
  bytes[at] = ZERO + tens;
  bytes[at + 1] = ZERO + value - tens * 10;
}

/** As `printTimestamp`. Microseconds in a double reach only years of four digits. */
export function writeTimestamps({ values, nulls }: NumericVector): ByteRanges {
  const room = BLANK.length;
  const ranges = allocateRanges(new Uint8Array(values.length * room), values.length);
  const { bytes, starts, ends } = ranges;
  if (values.length > 0) bytes.set(BLANK);
  for (let filled = room; filled < bytes.length; filled *= 2) bytes.copyWithin(filled, 0, filled);
  for (let row = 0, at = 0; row < values.length; row++, at += room) {
    const seconds = Math.floor(values[row]! / MICROS_PER_SECOND);
    const date = Math.floor(seconds / SECONDS_PER_DAY) | 0;
    const second = (seconds - date * SECONDS_PER_DAY) | 0;
    const micros = (values[row]! - seconds * MICROS_PER_SECOND) | 0;
    const fields = packedFields(date) | 0;
    const year = fields >> 9;
    writePair(bytes, at, (year / 100) | 0);
    writePair(bytes, at + 2, year % 100);
    writePair(bytes, at + 5, (fields >> 5) & 15);
    writePair(bytes, at + 8, fields & 31);
    writePair(bytes, at + 11, (second / 3600) | 0);
    writePair(bytes, at + 14, ((second / 60) | 0) % 60);
    writePair(bytes, at + 17, second % 60);
    let end = at + WHOLE_SECONDS_LENGTH;
    if (micros > 0) {
      writePair(bytes, at + 20, (micros / 10_000) | 0);
      writePair(bytes, at + 22, ((micros / 100) | 0) % 100);
      writePair(bytes, at + 24, micros % 100);
      for (end = at + room; bytes[end - 1] === ZERO; ) end--;
    }
    starts[row] = at;
    ends[row] = nulls !== null && nulls[row] === 1 ? NULL_END : end;
  }
  return ranges;
}
