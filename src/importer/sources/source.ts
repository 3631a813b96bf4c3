import type { Cell, Chunk } from '../chunk.ts';
import { refusal } from '../refusal.ts';

/** One pass through a file's rows. */
export interface Source {
  /** Empty text for a column without one. Complete only once the chunks have been read. */
  readonly headings: readonly string[];
  readonly chunks: AsyncIterable<Chunk>;
}

/** A row of a text file or a sheet. */
export interface Row {
  readonly cells: readonly string[];
  /** The same cells, where the file itself tells numbers from text. */
  readonly values?: readonly Cell[];
  readonly line: number;
}

const MAX_COLUMNS = 10_000;

export function checkWidth(width: number, place: string): void {
  if (width > MAX_COLUMNS)
    throw refusal(`${place} makes more than the ${MAX_COLUMNS} columns that a table may have`);
}
