import { allocateRanges, type ByteRanges, NULL_END, totalBytes } from '../../columns/byte-ranges.ts';
import { CARRIAGE_RETURN, LINE_FEED } from '../text/lines.ts';
import type { Dialect } from './dialect.ts';

const LETTER_N = 0x6e;
const LETTER_R = 0x72;

/** Hive's default nesting uses this many separators, and it escapes them all. */
const ESCAPED_SEPARATORS = 8;

/** `\n` and `\r` are line ends; before anything else, the escape character is just dropped. */
export function unescapeFields(fields: ByteRanges, escape: number): ByteRanges {
  const { bytes, starts, ends, length } = fields;
  if (!bytes.includes(escape)) return fields;
  const plain = allocateRanges(new Uint8Array(totalBytes(fields)), length);
  for (let row = 0, size = 0; row < length; row++) {
    const end = ends[row]!;
    plain.starts[row] = size;
    for (let at = starts[row]!; at < end; at++) {
      let byte = bytes[at]!;
      if (byte === escape && at + 1 < end) {
        byte = bytes[++at]!;
        byte = byte === LETTER_N ? LINE_FEED : byte === LETTER_R ? CARRIAGE_RETURN : byte;
      }
      plain.bytes[size++] = byte;
    }
    plain.ends[row] = end < starts[row]! ? NULL_END : size;
  }
  return plain;
}

export function escapeFields(
  fields: ByteRanges,
  escape: number,
  { separators, escapesLineEnds }: Dialect,
): ByteRanges {
  const { bytes, starts, ends, length } = fields;
  const afterEscape = new Int16Array(0x100).fill(-1);
  for (const byte of [escape, ...separators.slice(0, ESCAPED_SEPARATORS)]) afterEscape[byte] = byte;
  if (escapesLineEnds) [afterEscape[LINE_FEED], afterEscape[CARRIAGE_RETURN]] = [LETTER_N, LETTER_R];
  const escaped = allocateRanges(new Uint8Array(2 * totalBytes(fields)), length);
  for (let row = 0, size = 0; row < length; row++) {
    escaped.starts[row] = size;
    for (let at = starts[row]!; at < ends[row]!; at++) {
      const code = afterEscape[bytes[at]!]!;
      if (code >= 0) escaped.bytes[size++] = escape;
      escaped.bytes[size++] = code >= 0 ? code : bytes[at]!;
    }
    escaped.ends[row] = ends[row]! < starts[row]! ? NULL_END : size;
  }
  return escaped;
}
