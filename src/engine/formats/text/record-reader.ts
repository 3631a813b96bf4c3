import type { ByteRanges } from '../../columns/byte-ranges.ts';
import { encodeUtf8, joinBytes } from '../../types/bytes.ts';
import { executionError } from '../../types/error.ts';
import { cutRecords } from '../delimited/fields.ts';
import type { FileLayout, FileReader } from '../format.ts';
import { RECORD_DELIMITER } from '../layout.ts';
import type { RowDecoder } from '../row-codec.ts';
import { charsetOf } from './charset.ts';
import { type LineSource, MAX_LINE_BYTES, marginsOf, withoutMargins } from './line-source.ts';

/** What ends a row, unless that is a line break. */
export function recordEndOf({ properties }: FileLayout): string | undefined {
  const end = properties.get(RECORD_DELIMITER);
  return !end || end === '\n' || end === '\r\n' ? undefined : end;
}

async function wholeText(path: string, source: LineSource): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  for (let split = 0, size = 0; split < source.splitCount; split++) {
    const { bytes } = await source.read(split);
    size += bytes.length;
    if (size > MAX_LINE_BYTES) {
      throw executionError(`${path} has more than ${MAX_LINE_BYTES >> 20} MB of text`, {
        explanation: `That is the most that Skep reads from one file with ${RECORD_DELIMITER}. Cut it into several files.`,
      });
    }
    parts.push(bytes);
  }
  return joinBytes(parts);
}

/** The last record needs no end of its own. */
function recordsOf(bytes: Uint8Array, end: string, header: number, footer: number): ByteRanges {
  const whole = { bytes, length: 1, starts: Int32Array.of(0), ends: Int32Array.of(bytes.length) };
  const mark = encodeUtf8(end);
  const ends = cutRecords(whole, mark, undefined).fieldEnds;
  const starts = ends.map((_, record) => (record === 0 ? 0 : ends[record - 1]! + mark.length));
  const count = ends.length - Number(starts.at(-1) === bytes.length);
  const last = Math.max(header, count - footer);
  return {
    bytes,
    length: last - header,
    starts: starts.subarray(header, last),
    ends: ends.subarray(header, last),
  };
}

/** A text file whose rows end at some other text than a line break. Rows may span lines, so it is one split. */
export function recordReader(
  path: string,
  source: LineSource,
  decoder: RowDecoder,
  layout: FileLayout,
): FileReader {
  const charset = charsetOf(layout.properties);
  const [header, footer] = marginsOf(layout);
  return {
    splitCount: 1,
    release: () => source.release(),
    async read(_split, columns) {
      const stored = await wholeText(path, withoutMargins(source, 0, 0));
      const records = recordsOf(charset?.toUtf8(stored) ?? stored, recordEndOf(layout)!, header, footer);
      return decoder.decode(records, columns);
    },
  };
}
