import type { ByteReader } from '../binary/byte-reader.ts';
import { ensure } from '../binary/damage.ts';

/** Wider values would not fit in 32 bits together with the rest of the byte before them. */
const NARROW_BITS = 25;

function bitAt(bytes: Uint8Array, bit: number): number {
  return (bytes[Math.floor(bit / 8)]! >> (bit % 8)) & 1;
}

/**
 * Decodes Parquet's mixture of repeated and bit-packed runs, in which levels and dictionary ids are kept.
 * hyparquet's own decoder believes the length of a run, which in a damaged file may be billions.
 */
export function decodeHybrid(reader: ByteReader, width: number, count: number): Int32Array {
  ensure(width <= 32, 'a run of integers cannot be decoded');
  const out = new Int32Array(count);
  const { bytes } = reader;
  const mask = (2 ** width - 1) | 0;
  for (let at = 0; at < count; ) {
    const header = Number(reader.varint());
    const packed = header % 2 === 1;
    const end = Math.min(count, at + (packed ? 4 * (header - 1) : header / 2));
    if (packed && width > NARROW_BITS) {
      for (let bit = 8 * reader.skip(Math.ceil(((end - at) * width) / 8)); at < end; at++) {
        for (let shift = 0; shift < width; shift++) out[at]! |= bitAt(bytes, bit++) << shift;
      }
    } else if (packed) {
      let offset = reader.skip(Math.ceil(((end - at) * width) / 8));
      for (let buffer = 0, buffered = 0; at < end; at++, buffer >>>= width, buffered -= width) {
        for (; buffered < width; buffered += 8) buffer |= bytes[offset++]! << buffered;
        out[at] = buffer & mask;
      }
    } else {
      let value = 0;
      for (let shift = 0; shift < width; shift += 8) value |= reader.byte() << shift;
      out.fill(value & mask, at, end);
      at = end;
    }
  }
  return out;
}

/** Levels in the encoding that the first writers used: packed from the highest bit of each byte down. */
export function decodeBitPacked(reader: ByteReader, width: number, count: number): Uint8Array {
  const bytes = reader.take(Math.ceil((count * width) / 8));
  const out = new Uint8Array(count);
  for (let at = 0, bit = 0; at < count; at++) {
    for (let left = width; left > 0; left--) out[at] = (out[at]! << 1) | bitAt(bytes, bit++ ^ 7);
  }
  return out;
}
