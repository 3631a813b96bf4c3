import { type ByteRanges, viewOf } from '../../columns/byte-ranges.ts';

export const LINE_FEED = 0x0a;
export const CARRIAGE_RETURN = 0x0d;

/** Text is decoded in chunks of about this size, so that each column's pass finds it in the processor's cache. */
const CHUNK_BYTES = 256 << 10;

const NO_SEPARATOR = -1;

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
function isLineEnd(byte: number | undefined): boolean {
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

function allocateTable(size: number): Pick<FieldTable, 'starts' | 'firstFields' | 'fieldEnds'> {
  return { starts: new Int32Array(size), firstFields: new Int32Array(size), fieldEnds: new Int32Array(size) };
}

const sharedTable = allocateTable(CHUNK_BYTES + (16 << 10));

/** Fills in the table for the lines that have a line end, and counts them. */
function cutEndedLines(
  bytes: Uint8Array,
  separator: number,
  starts: Int32Array,
  firstFields: Int32Array,
  fieldEnds: Int32Array,
): [lines: number, fields: number] {
  const view = viewOf(bytes);
  const size = bytes.length;
  const separators = Math.imul(separator, 0x01010101);
  let lines = 0;
  let fields = 0;
  for (let block = 0; block < size; block += 32) {
    // Looking at 32 bytes before any branch keeps the processor from guessing wrong. In a short block all are suspects.
    let mask =
      size - block < 32
        ? ~(-1 << (size - block))
        : suspects(view.getInt32(block, true), separators) |
          (suspects(view.getInt32(block + 4, true), separators) << 4) |
          (suspects(view.getInt32(block + 8, true), separators) << 8) |
          (suspects(view.getInt32(block + 12, true), separators) << 12) |
          (suspects(view.getInt32(block + 16, true), separators) << 16) |
          (suspects(view.getInt32(block + 20, true), separators) << 20) |
          (suspects(view.getInt32(block + 24, true), separators) << 24) |
          (suspects(view.getInt32(block + 28, true), separators) << 28);
    while (mask !== 0) {
      const lowest = mask & -mask;
      const at = block + 31 - Math.clz32(lowest);
      const byte = bytes[at]!;
      mask ^= lowest;
      if (byte === separator) fieldEnds[fields++] = at;
      else if (byte === LINE_FEED || byte === CARRIAGE_RETURN) {
        if (byte === CARRIAGE_RETURN || at === 0 || bytes[at - 1] !== CARRIAGE_RETURN) {
          fieldEnds[fields++] = at;
          firstFields[++lines] = fields;
        }
        starts[lines] = at + 1;
      }
    }
  }
  return [lines, fields];
}

/** Cuts a chunk into lines and fields in one pass. The table is good only until the next call. */
export function cutLines(bytes: Uint8Array, separator: number): FieldTable {
  const size = bytes.length + 2;
  const { starts, firstFields, fieldEnds } =
    size <= sharedTable.starts.length ? sharedTable : allocateTable(size);
  let [length, fields] = cutEndedLines(
    bytes,
    isLineEnd(separator) ? NO_SEPARATOR : separator,
    starts,
    firstFields,
    fieldEnds,
  );
  if (starts[length]! < bytes.length) {
    fieldEnds[fields++] = bytes.length;
    firstFields[++length] = fields;
  }
  return { bytes, length, starts, firstFields, fieldEnds };
}

/** The lines of a chunk, without their line ends. */
export function findLines(bytes: Uint8Array): ByteRanges {
  const { length, starts, fieldEnds } = cutLines(bytes, NO_SEPARATOR);
  return { bytes, length, starts: starts.slice(0, length), ends: fieldEnds.slice(0, length) };
}
