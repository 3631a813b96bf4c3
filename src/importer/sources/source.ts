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
  /** Whether the file states that this is a row, though it may have no value: `""` in CSV, `[null]` in JSON. */
  readonly isStated?: boolean;
}

export function cellsOf(rows: readonly Row[]): (readonly string[])[] {
  return rows.map(({ cells }) => cells);
}

export function filledCells({ cells }: Row): string[] {
  return cells.map((cell) => cell.trim()).filter(Boolean);
}

/** Whether an empty row lies between this one and the one before. */
export function hasGapAbove(rows: readonly Row[], at: number): boolean {
  const { line, cells, values } = rows[at - 1]!;
  return rows[at]!.line > line + (values ? 1 : cells.join('').split('\n').length);
}

const MAX_COLUMNS = 10_000;

export function checkWidth(width: number, place: string): void {
  if (width > MAX_COLUMNS)
    throw refusal(`${place} makes more than the ${MAX_COLUMNS} columns that a table may have`);
}
