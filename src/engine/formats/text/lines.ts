export const LINE_FEED = 0x0a;
export const CARRIAGE_RETURN = 0x0d;

/** Text is decoded in chunks of about this size, so that each column's pass finds it in the processor's cache. */
export const CHUNK_BYTES = 256 << 10;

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
