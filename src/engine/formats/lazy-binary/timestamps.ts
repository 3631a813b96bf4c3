import { momentOf, nanosOf, secondsOf } from '../../types/moment.ts';
import type { Moment } from '../../types/value.ts';
import type { ByteReader } from '../binary/byte-reader.ts';
import type { ByteWriter } from '../binary/byte-writer.ts';

// A timestamp is the low 31 bits of its seconds, under a bit that says whether its fraction follows.
// A complemented fraction says in turn that the high bits of the seconds follow.
const LOW_RANGE = 2 ** 31;

/** The nine digits of a fraction are kept backwards, which makes round ones small. */
function reverseDigits(digits: number): number {
  let reversed = 0;
  for (let i = 0; i < 9; i++, digits = Math.floor(digits / 10)) reversed = reversed * 10 + (digits % 10);
  return reversed;
}

export function readTimestamp(reader: ByteReader): Moment {
  const first = reader.int32();
  if (first >= 0) return momentOf(first, 0);
  const fraction = reader.vint();
  const high = fraction < 0 ? reader.vint() : 0;
  return momentOf(high * LOW_RANGE + first + LOW_RANGE, reverseDigits(fraction < 0 ? ~fraction : fraction));
}

export function writeTimestamp(out: ByteWriter, moment: Moment): void {
  const seconds = secondsOf(moment);
  const fraction = reverseDigits(nanosOf(moment));
  const high = Math.floor(seconds / LOW_RANGE);
  if (high !== 0)
    out
      .int32(seconds | LOW_RANGE)
      .vlong(~fraction)
      .vlong(high);
  else if (fraction !== 0) out.int32(seconds | LOW_RANGE).vlong(fraction);
  else out.int32(seconds);
}
