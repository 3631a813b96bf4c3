// Making and comparing text as bytes. UTF-8's byte order is the order of code points, which is Hive's.
import { decodeUtf8, unshared } from '../types/bytes.ts';
import { type ByteRanges, copyBytes, NULL_END, totalBytes, viewOf } from './byte-ranges.ts';
import { type Utf8Vector, utf8Vector } from './vector.ts';

const strictDecoder = new TextDecoder('utf-8', { fatal: true });

export function isContinuationByte(byte: number): boolean {
  return (byte & 0xc0) === 0x80;
}

export function isUtf8(bytes: Uint8Array): boolean {
  try {
    strictDecoder.decode(unshared(bytes));
    return true;
  } catch {
    return false;
  }
}

function isAscii(bytes: Uint8Array): boolean {
  const view = viewOf(bytes);
  let bits = 0;
  let at = 0;
  for (; at + 4 <= bytes.length; at += 4) bits |= view.getInt32(at, true);
  for (; at < bytes.length; at++) bits |= bytes[at]!;
  return (bits & 0x80808080) === 0;
}

/** As `copyBytes`, eight at a time. A double keeps its bits unless it is a NaN, which valid UTF-8 never is. */
export function copyText(source: DataView, start: number, end: number, target: DataView, at: number): void {
  if (end - start < 8) return copyBytes(source, start, end, target, at);
  const [shift, last] = [at - start, end - 8];
  for (let i = start; i < last; i += 8) target.setFloat64(i + shift, source.getFloat64(i, true), true);
  target.setFloat64(last + shift, source.getFloat64(last, true), true);
}

/** A copy in which the values lie one after another, with nothing between them. */
export function packRanges(ranges: ByteRanges | Utf8Vector): ByteRanges {
  const isText = 'isAscii' in ranges;
  const { starts, ends, length } = ranges;
  const bytes = new Uint8Array(totalBytes(ranges));
  const [source, target] = [viewOf(ranges.bytes), viewOf(bytes)];
  const offsets = new Int32Array(length + 1);
  let hasNulls = false;
  for (let row = 0, at = 0; row < length; row++) {
    const start = starts[row]!;
    const end = ends[row]!;
    if (end < start) hasNulls = true;
    else {
      if (isText) copyText(source, start, end, target, at);
      else copyBytes(source, start, end, target, at);
      at += end - start;
    }
    offsets[row + 1] = at;
  }
  // Without NULLs, each value ends where the next starts, and one array serves for both.
  const packedEnds = hasNulls ? offsets.slice(1) : offsets.subarray(1);
  if (hasNulls)
    for (let row = 0; row < length; row++) if (ends[row]! < starts[row]!) packedEnds[row] = NULL_END;
  return { bytes, starts: offsets.subarray(0, length), ends: packedEnds, length };
}

/** A vector with its own copy of the values; undefined if one is not UTF-8. */
export function checkedUtf8Vector(ranges: ByteRanges): Utf8Vector | undefined {
  const packed = packRanges(ranges);
  const { bytes, starts } = packed;
  if (isAscii(bytes)) return utf8Vector(packed, true);
  const isValid = isUtf8(bytes) && !starts.some((start) => isContinuationByte(bytes[start] ?? 0));
  return isValid ? utf8Vector(packed, false) : undefined;
}

/** The stretch of the bytes in which all values lie. */
export function extentOf({ starts, ends, length }: ByteRanges): [start: number, end: number] {
  let first = 2 ** 31 - 1;
  let last = 0;
  for (let row = 0; row < length; row++) {
    if (ends[row]! < starts[row]!) continue;
    first = Math.min(first, starts[row]!);
    last = Math.max(last, ends[row]!);
  }
  return [Math.min(first, last), last];
}

/** One string that holds all the values, at their own offsets less `offset`; undefined if there can be none, or it would be mostly waste. */
export function decodeExtent(vector: Utf8Vector): { text: string; offset: number } | undefined {
  if (!vector.isAscii) return undefined;
  const [start, end] = extentOf(vector);
  if (end - start > 4 * totalBytes(vector)) return undefined;
  const text = decodeUtf8(vector.bytes.subarray(start, end));
  return text.length === end - start ? { text, offset: start } : undefined;
}

/** How many of the first `most` bytes are the same at two places. */
export function commonPrefix(a: DataView, aStart: number, b: DataView, bStart: number, most: number): number {
  let same = 0;
  for (; same + 4 <= most; same += 4) {
    const differences = a.getInt32(aStart + same) ^ b.getInt32(bStart + same);
    if (differences !== 0) return same + (Math.clz32(differences) >> 3);
  }
  while (same < most && a.getUint8(aStart + same) === b.getUint8(bStart + same)) same++;
  return same;
}

export function compareBytes(
  a: DataView,
  aStart: number,
  aEnd: number,
  b: DataView,
  bStart: number,
  bEnd: number,
): number {
  const most = Math.min(aEnd - aStart, bEnd - bStart);
  const same = commonPrefix(a, aStart, b, bStart, most);
  return same < most
    ? a.getUint8(aStart + same) - b.getUint8(bStart + same)
    : aEnd - aStart - (bEnd - bStart);
}
