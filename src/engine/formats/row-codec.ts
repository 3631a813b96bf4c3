import type { Batch } from '../columns/batch.ts';
import type { ByteRanges } from '../columns/byte-ranges.ts';
import { HiveError } from '../types/error.ts';
import type { Finding } from './finding.ts';
import type { Decoded, FileLayout } from './format.ts';

/** Serves one file, so that the vectors of a column share their dictionary. */
export interface RowDecoder {
  /** Decodes the columns at these positions of the layout, from one record for each row. */
  decode(records: ByteRanges, columns: readonly number[]): Decoded;
}

/** The decoder of a SerDe whose records are text. */
export interface LineDecoder extends RowDecoder {
  /** What stands between two fields, if the SerDe has such a thing. */
  readonly separator?: string;
  /** Whether quotes around a field are taken off. */
  readonly readsQuotes?: boolean;
  /** The same as finding the lines and calling `decode`, in one pass. Nothing if that cannot be done. */
  decodeLines?(bytes: Uint8Array, columns: readonly number[]): Decoded | undefined;
  /** One line's fields as text, for notes. */
  fieldsOf(line: string): (string | null)[];
  /** What a file's first rows, as `fieldsOf` gives them, show to be wrong with single columns. */
  examineColumns?(rows: readonly (readonly (string | null)[])[]): Finding[];
}

/** One record for each row of a batch, with no line ends. */
export type RowEncoder = (batch: Batch) => ByteRanges;

/** A SerDe that keeps each row in one record: a line of a text file, or a value of a SequenceFile. */
export interface RowCodec {
  createDecoder(layout: FileLayout): RowDecoder;
  createEncoder(layout: FileLayout): RowEncoder;
}

/** A SerDe that can also serve a text file. Its encoder leaves a line feed after each record, and nothing else. */
export interface LineCodec extends RowCodec {
  createDecoder(layout: FileLayout): LineDecoder;
}

/** A record or a property that a SerDe cannot work with, in the words of Hive. */
export function serdeError(message: string, explanation?: string): HiveError {
  return new HiveError(
    `Failed with exception java.io.IOException:org.apache.hadoop.hive.serde2.SerDeException: ${message}`,
    { explanation },
  );
}
