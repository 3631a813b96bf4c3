import { ByteReader } from '../binary/byte-reader.ts';
import { ByteWriter } from '../binary/byte-writer.ts';
import { checkedCount } from '../binary/damage.ts';

const MIN_RUN = 3;
const MAX_RUN = 130;
const MAX_LITERALS = 128;

/** A control byte below 128 starts a run of one byte; any other is the negated number of literal bytes. */
export function decodeBytes(stream: Uint8Array, count: number): Uint8Array {
  const reader = new ByteReader(stream);
  const out = new Uint8Array(checkedCount(count, MAX_RUN * stream.length));
  for (let at = 0; at < count; ) {
    const control = reader.byte();
    const length = control < 128 ? control + MIN_RUN : 256 - control;
    if (control < 128) out.fill(reader.byte(), at, at + length);
    else out.set(reader.take(length).subarray(0, count - at), at);
    at += length;
  }
  return out;
}

export function encodeBytes(bytes: Uint8Array): Uint8Array {
  const out = new ByteWriter();
  const runStartsAt = (at: number): boolean => bytes[at] === bytes[at + 1] && bytes[at] === bytes[at + 2];
  for (let start = 0, end = 1; start < bytes.length; start = end++) {
    if (runStartsAt(start)) {
      while (end - start < MAX_RUN && bytes[end] === bytes[start]) end++;
      out.byte(end - start - MIN_RUN).byte(bytes[start]!);
    } else {
      while (end < bytes.length && end - start < MAX_LITERALS && !runStartsAt(end)) end++;
      out.byte(start - end).bytes(bytes.subarray(start, end));
    }
  }
  return out.written;
}

/** Eight booleans to a byte, from the highest bit down. */
export function decodeBooleans(stream: Uint8Array, count: number): Uint8Array {
  const packed = decodeBytes(stream, Math.ceil(count / 8));
  // Most booleans say that a value is present, so bytes of all ones need no work.
  const out = new Uint8Array(8 * packed.length).fill(1);
  for (let at = 0; at < packed.length; at++) {
    if (packed[at] !== 0xff)
      for (let bit = 0; bit < 8; bit++) out[8 * at + bit] = (packed[at]! >> (7 - bit)) & 1;
  }
  return out.subarray(0, count);
}

export function encodeBooleans(values: ArrayLike<number | boolean>): Uint8Array {
  const packed = new Uint8Array(Math.ceil(values.length / 8));
  for (let i = 0; i < values.length; i++) if (values[i]) packed[i >> 3]! |= 0x80 >> (i & 7);
  return encodeBytes(packed);
}
