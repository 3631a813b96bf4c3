import type { Batch } from '../columns/batch.ts';
import type { Vector } from '../columns/vector.ts';
import type { Field } from '../types/type.ts';
import type { Value } from '../types/value.ts';
import type { Finding } from './finding.ts';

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
  /** The SerDe's properties, overlaid by the table's, under Hive's keys. */
  readonly properties: ReadonlyMap<string, string>;
}

/** The rows of one split. */
export interface Decoded {
  readonly length: number;
  /** One for each column asked for, of that column's type in the layout. */
  readonly vectors: readonly Vector[];
  /** What was amiss in these rows and columns. */
  readonly findings?: readonly Finding[];
}

/** The line of a text file that a row was read from. */
export interface SourceLine {
  readonly text: string;
  /** As the SerDe cuts the line, before any becomes a value. */
  readonly fields: readonly (string | null)[];
}

/** The lines behind the rows of a text file. */
export interface LineReader {
  /** How many lines come before the first row. */
  readonly headerLines: number;
  /** Where in the file each row of a split starts. */
  offsets(split: number): Promise<Float64Array>;
  line(split: number, row: number): Promise<SourceLine>;
}

/** The events in a split of one of Hive's transactional files. Each names a row by its first three numbers. */
export interface RowEvents {
  readonly originalTransactions: readonly number[];
  readonly buckets: readonly number[];
  readonly rowIds: readonly number[];
  /** 0 inserts that row, 1 updates it and 2 deletes it. */
  readonly operations: readonly number[];
  readonly currentTransactions: readonly number[];
  /** 1 for each event that holds one of the split's rows. Null if all do. */
  readonly hasRow: Uint8Array | null;
}

/** What is certain of one column in one split, as `read` gives it. */
export interface ColumnBounds {
  readonly mayHaveNull: boolean;
  readonly mayHaveValue: boolean;
  /** No value is less than `min` or greater than `max`. Neither need occur, and either may be unknown. */
  readonly min?: Value;
  readonly max?: Value;
}

/** What a file says of its splits, without their being read. */
export interface SplitStatistics {
  /** For each split. In a transactional file, events that hold no row count too. */
  readonly rows: readonly number[];
  /** For a column of the layout. Undefined if the file says nothing that can be relied on. */
  bounds(split: number, column: number): Promise<ColumnBounds | undefined>;
}

/** `read` in steps, so that one thread can go through a file in order while others decode it. */
export interface ReadingStages {
  fetch(split: number): Promise<readonly Uint8Array[]>;
  /** Reads nothing of the file, and may be asked of any reader of it. */
  decode(split: number, fetched: readonly Uint8Array[], columns: readonly number[]): Decoded;
  /** What another reader has decoded, with the dictionaries of this one. */
  adopt(decoded: Decoded, columns: readonly number[]): Decoded;
}

/** An open file, cut into splits of a few megabytes: stretches of lines, stripes, row groups. */
export interface FileReader {
  readonly splitCount: number;
  /** Decodes the columns at these positions of the layout. Splits may be read in any order, and again. */
  read(split: number, columns: readonly number[]): Promise<Decoded>;
  /** A scan has ended: drops whatever was read ahead. The reader stays open for later scans. */
  release?(): void;
  readonly stages?: ReadingStages;
  readonly lines?: LineReader;
  readonly statistics?: SplitStatistics;
  /** Only for a file in which Hive has wrapped each row in an event. */
  readonly events?: (split: number) => Promise<RowEvents>;
}

/** A file that is read by its own schema, with no table. Each column has a type that holds its values exactly. */
export interface StatedFile extends FileReader {
  /** Named as in the file, so two may differ only in case, or not at all. */
  readonly columns: readonly Field[];
}

export interface FileWriter {
  /** The batch has the layout's columns. */
  write(batch: Batch): Promise<void>;
  /** For a writer that gathers rows: writes those that it holds. */
  flush?(): Promise<void>;
  close(): Promise<void>;
  /** For a file that will never be closed: lets go of whatever the writer holds. */
  abandon?(): void;
}

/** Some rows of a file as bytes, with what the format's footer will have to say of them. */
export interface EncodedPart<About = unknown> {
  readonly bytes: Uint8Array;
  readonly about?: About;
}

/** Encodes the parts of a file, on whichever thread. Each is appended in its turn, maybe after `add` has resolved. */
export interface PartQueue {
  /** `encode` must do what the format's `partEncoder` does. */
  add(rows: Batch, encode: PartEncoder, append: (part: EncodedPart) => Promise<void>): Promise<void>;
  /** Resolves once all parts have been appended. */
  drain(): Promise<void>;
}

export type PartEncoder = (rows: Batch) => EncodedPart;

export const UNQUEUED: PartQueue = {
  add: (rows, encode, append) => append(encode(rows)),
  drain: async () => {},
};

/** Takes the next bytes of a file, and owns them from then on. */
export type ByteSink = (bytes: Uint8Array) => Promise<void>;

/** Bytes to columns and back. A damaged file gets a `HiveError` that names it. */
export interface Format {
  open(file: FileSource, layout: FileLayout): Promise<FileReader>;
  createWriter(layout: FileLayout, sink: ByteSink, queue?: PartQueue): FileWriter;
  /** Only for a format whose parts do not depend on one another. Its writers use a `queue` if they are given one. */
  partEncoder?(layout: FileLayout): PartEncoder;
  /** What the name of a written file must end with, such as `.gz`. */
  extension?(layout: FileLayout): string;
  /** Only for a format whose files state their own columns. */
  openAsStated?(file: FileSource): Promise<StatedFile>;
}
