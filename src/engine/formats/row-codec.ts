import type { Batch } from '../columns/batch.ts';
import type { ByteRanges } from '../columns/byte-ranges.ts';
import type { Decoded, FileLayout } from './format.ts';

/** Serves one file, so that the vectors of a column share their dictionary. */
export interface RowDecoder {
  /** Decodes the columns at these positions of the layout, from one record for each row. */
  decode(records: ByteRanges, columns: readonly number[]): Decoded;
}

/** One record for each row of a batch, with no line ends. */
export type RowEncoder = (batch: Batch) => ByteRanges;

/** A SerDe that keeps each row in one record: a line of a text file, or a value of a SequenceFile. */
export interface RowCodec {
  createDecoder(layout: FileLayout): RowDecoder;
  createEncoder(layout: FileLayout): RowEncoder;
}
