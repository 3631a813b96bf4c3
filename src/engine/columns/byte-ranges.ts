import { decodeUtf8, encodeUtf8 } from '../types/bytes.ts';

/** The values of one column while they are still bytes. Value `i` is NULL where `ends[i] < starts[i]`. */
export interface ByteRanges {
  readonly bytes: Uint8Array;
  readonly starts: Int32Array;
  /** Exclusive. */
  readonly ends: Int32Array;
  readonly length: number;
}

/** The end that marks a NULL, whatever its start. */
export const NULL_END = -1;

const encoder = new TextEncoder();

export function allocateRanges(bytes: Uint8Array, length: number): ByteRanges {
  return { bytes, starts: new Int32Array(length), ends: new Int32Array(length), length };
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** The given values, in the given order. */
export function takeRanges({ bytes, starts, ends }: ByteRanges, rows: ArrayLike<number>): ByteRanges {
  const taken = allocateRanges(bytes, rows.length);
  const { starts: takenStarts, ends: takenEnds } = taken;
  for (let i = 0; i < takenStarts.length; i++) {
    const row = rows[i]!;
    takenStarts[i] = starts[row]!;
    takenEnds[i] = ends[row]!;
  }
  return taken;
}

/** The size of all values together. */
export function totalBytes({ starts, ends, length }: ByteRanges): number {
  let total = 0;
  for (let i = 0; i < length; i++) total += Math.max(0, ends[i]! - starts[i]!);
  return total;
}

export function longestOf({ starts, ends, length }: ByteRanges): number {
  let longest = 0;
  for (let row = 0; row < length; row++) longest = Math.max(longest, ends[row]! - starts[row]!);
  return longest;
}

/** A buffer larger than this is no file split but the rows of a sort or join, all of which will be used. */
const MOST_SPLIT_BYTES = 16 << 20;

/** Whether values of `used` bytes take so little of a buffer that they should be copied, to let it be freed. */
export function isSparse(used: number, bytes: Uint8Array): boolean {
  return bytes.length <= MOST_SPLIT_BYTES && 4 * used < bytes.length;
}

/** Copies a short value a word at a time, which is far cheaper than a `subarray` and a `set`. */
export function copyBytes(source: DataView, start: number, end: number, target: DataView, at: number): void {
  const shift = at - start;
  if (end - start < 4) {
    for (let i = start; i < end; i++) target.setUint8(i + shift, source.getUint8(i));
    return;
  }
  const last = end - 4;
  for (let i = start; i < last; i += 4) target.setInt32(i + shift, source.getInt32(i, true), true);
  target.setInt32(last + shift, source.getInt32(last, true), true);
}

export function decodeText(bytes: Uint8Array, start = 0, end = bytes.length): string {
  return decodeUtf8(bytes.subarray(start, end));
}

/** UTF-8 values as strings. A call to the decoder is slow, so all are decoded at once, with zeros between them. */
export function decodeTexts(ranges: ByteRanges): (string | null)[] {
  const { bytes, starts, ends, length } = ranges;
  if (length === 0) return [];
  const joined = new Uint8Array(totalBytes(ranges) + length - 1);
  const [source, target] = [viewOf(bytes), viewOf(joined)];
  for (let i = 0, at = 0; i < length; i++) {
    copyBytes(source, starts[i]!, ends[i]!, target, at);
    at += Math.max(0, ends[i]! - starts[i]!) + 1;
  }
  let texts: (string | null)[] = decodeUtf8(joined).split('\0');
  const holdsZeros = texts.length > length;
  if (holdsZeros) texts = Array.from({ length }, (_, i) => decodeText(bytes, starts[i], ends[i]));
  for (let i = 0; i < length; i++) if (ends[i]! < starts[i]!) texts[i] = null;
  return texts;
}

/** Strings as UTF-8, one after the other. */
export function encodeTexts(texts: readonly (string | null)[]): ByteRanges {
  const joined = texts.join('');
  const bytes = encodeUtf8(joined);
  if (bytes.length > joined.length) return encodeEach(texts, bytes.length + 2 * texts.length);
  const ranges = allocateRanges(bytes, texts.length);
  for (let i = 0, at = 0; i < texts.length; i++) {
    const text = texts[i] as string | null;
    ranges.starts[i] = at;
    ranges.ends[i] = text === null ? NULL_END : (at += text.length);
  }
  return ranges;
}

/** Encodes the strings one by one: outside ASCII, a string's length does not tell its size in bytes. */
function encodeEach(texts: readonly (string | null)[], capacity: number): ByteRanges {
  const ranges = allocateRanges(new Uint8Array(capacity), texts.length);
  for (let i = 0, at = 0; i < texts.length; i++) {
    const text = texts[i] as string | null;
    ranges.starts[i] = at;
    if (text !== null) at += encoder.encodeInto(text, ranges.bytes.subarray(at)).written;
    ranges.ends[i] = text === null ? NULL_END : at;
  }
  return ranges;
}
