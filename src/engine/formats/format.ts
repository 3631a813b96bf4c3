import type { Batch } from '../columns/batch.ts';
import type { Vector } from '../columns/vector.ts';
import type { Note } from '../types/error.ts';
import type { Field } from '../types/type.ts';

/** A file's bytes, wherever they are kept. */
export interface FileSource {
  /** For messages. */
  readonly path: string;
  readonly size: number;
  /** Bytes `start` to `end`, which must not be changed. */
  read(start: number, end: number): Promise<Uint8Array>;
}

/** How a table wants a file read or written. */
export interface FileLayout {
  readonly columns: readonly Field[];
  /** The table's properties, overlaid by the SerDe's, under Hive's keys. */
  readonly properties: ReadonlyMap<string, string>;
}

/** The rows of one split. */
export interface Decoded {
  readonly length: number;
  /** One for each column asked for, of that column's type in the layout. */
  readonly vectors: readonly Vector[];
}

/** An open file, cut into splits of a few megabytes: stretches of lines, stripes, row groups. */
export interface FileReader {
  readonly splitCount: number;
  /** Decodes the columns at these positions of the layout. Splits may be read in any order, and again. */
  read(split: number, columns: readonly number[]): Promise<Decoded>;
  /** What a learner should know about these columns, from the splits read so far. */
  notes?(columns: readonly number[]): readonly Note[];
}

export interface FileWriter {
  /** The batch has the layout's columns. */
  write(batch: Batch): Promise<void>;
  close(): Promise<void>;
}

/** Takes the next bytes of a file, and owns them from then on. */
export type ByteSink = (bytes: Uint8Array) => Promise<void>;

/** Bytes to columns and back. A damaged file gets a `HiveError` that names it. */
export interface Format {
  open(file: FileSource, layout: FileLayout): Promise<FileReader>;
  createWriter(layout: FileLayout, sink: ByteSink): FileWriter;
  /** The columns that a self-describing file declares. */
  readSchema?(file: FileSource): Promise<readonly Field[]>;
}
