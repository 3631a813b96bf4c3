import { type ByteRanges, viewOf } from '../../columns/byte-ranges.ts';

export const LINE_FEED = 0x0a;
export const CARRIAGE_RETURN = 0x0d;

/** Text is decoded in chunks of about this size, so that each column's pass finds it in the processor's cache. */
const CHUNK_BYTES = 256 << 10;

/** Records cut into fields. */
export interface FieldTable {
  readonly bytes: Uint8Array;
  readonly length: number;
  /** Where each record starts. */
  readonly starts: Int32Array;
  /** The fields of record `r` end at `fieldEnds[firstFields[r]]` up to, but not at, `fieldEnds[firstFields[r + 1]]`. */
  readonly firstFields: Int32Array;
  readonly fieldEnds: Int32Array;
}

/** Hadoop ends a line at LF, CR or CRLF. */
export function isLineEnd(byte: number | undefined): boolean {
  return byte === LINE_FEED || byte === CARRIAGE_RETURN;
}

/** Just past the first line end at or after `from`, or the end of the bytes. */
export function nextLineStart(bytes: Uint8Array, from: number): number {
  for (let at = from; at < bytes.length; at++) {
    if (isLineEnd(bytes[at]))
      return at + (bytes[at] === CARRIAGE_RETURN && bytes[at + 1] === LINE_FEED ? 2 : 1);
  }
  return bytes.length;
}

/** The start of the line that `end` lies in, or just past the line end of. */
export function previousLineStart(bytes: Uint8Array, end: number): number {
  let at = end;
  if (at > 0 && bytes[at - 1] === LINE_FEED) at--;
  if (at > 0 && bytes[at - 1] === CARRIAGE_RETURN) at--;
  while (at > 0 && !isLineEnd(bytes[at - 1])) at--;
  return at;
}

/** Whole lines, in chunks of whole lines. */
export function* chunksOf(bytes: Uint8Array): Generator<Uint8Array> {
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    end = nextLineStart(bytes, start + CHUNK_BYTES);
    yield bytes.subarray(start, end);
  }
}

/** Four bits, for the bytes of a word that may be the separator or a line end. A few are neither. */
function suspects(word: number, separators: number): number {
  const difference = word ^ separators;
  const flags = (((difference - 0x01010101) & ~difference) | ((word - 0x0e0e0e0e) & ~word)) & 0x80808080;
  return Math.imul(flags, 0x00204081) >>> 28;
}

/** Lists the places of all suspects. Looking at 32 bytes before any branch keeps the processor from guessing wrong. */
function listSuspects(bytes: Uint8Array, separator: number, places: Int32Array): number {
  const view = viewOf(bytes);
  const separators = Math.imul(separator, 0x01010101);
  let count = 0;
  let at = 0;
  for (const last = bytes.length - 32; at <= last; at += 32) {
    let mask =
      suspects(view.getInt32(at, true), separators) |
      (suspects(view.getInt32(at + 4, true), separators) << 4) |
      (suspects(view.getInt32(at + 8, true), separators) << 8) |
      (suspects(view.getInt32(at + 12, true), separators) << 12) |
      (suspects(view.getInt32(at + 16, true), separators) << 16) |
      (suspects(view.getInt32(at + 20, true), separators) << 20) |
      (suspects(view.getInt32(at + 24, true), separators) << 24) |
      (suspects(view.getInt32(at + 28, true), separators) << 28);
    while (mask !== 0) {
      const lowest = mask & -mask;
      places[count++] = at + 31 - Math.clz32(lowest);
      mask ^= lowest;
    }
  }
  while (at < bytes.length) places[count++] = at++;
  return count;
}

function allocateTable(size: number): Pick<FieldTable, 'starts' | 'firstFields' | 'fieldEnds'> {
  return { starts: new Int32Array(size), firstFields: new Int32Array(size), fieldEnds: new Int32Array(size) };
}

const sharedTable = allocateTable(CHUNK_BYTES + (16 << 10));

/** Cuts a chunk into lines and fields in one pass. The table is good only until the next call. */
export function cutLines(bytes: Uint8Array, separator: number): FieldTable {
  const size = bytes.length + 2;
  const { starts, firstFields, fieldEnds } =
    size <= sharedTable.starts.length ? sharedTable : allocateTable(size);
  const suspectCount = listSuspects(bytes, separator, fieldEnds);
  let length = 0;
  let fields = 0;
  for (let i = 0; i < suspectCount; i++) {
    const at = fieldEnds[i]!;
    const byte = bytes[at]!;
    if (byte !== LINE_FEED && byte !== CARRIAGE_RETURN) {
      if (byte === separator) fieldEnds[fields++] = at;
    } else if (byte === LINE_FEED && at > 0 && bytes[at - 1] === CARRIAGE_RETURN) {
      starts[length] = at + 1;
    } else {
      fieldEnds[fields++] = at;
      firstFields[++length] = fields;
      starts[length] = at + 1;
    }
  }
  if (starts[length]! < bytes.length) {
    fieldEnds[fields++] = bytes.length;
    firstFields[++length] = fields;
  }
  return { bytes, length, starts, firstFields, fieldEnds };
}

/** The lines of a chunk, without their line ends. */
export function findLines(bytes: Uint8Array): ByteRanges {
  const { length, starts, fieldEnds } = cutLines(bytes, LINE_FEED);
  return { bytes, length, starts: starts.slice(0, length), ends: fieldEnds.slice(0, length) };
}
