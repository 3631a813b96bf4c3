import type { TextRow } from '../../connection/queries.ts';

/** Turns a result into text, a page of rows at a time. */
export interface RowPrinter<Row = TextRow> {
  page(rows: readonly Row[]): string;
  end(): string;
}

export type Cells = readonly string[];
