import Papa from 'papaparse';
import type { Queries, ResultHandle } from '../connection/queries.ts';

const CELLS_PER_FETCH = 200_000;

/** Text that a spreadsheet would run as a formula. A negative number is not such text. */
const FORMULA = /^(?!-\d+(?:\.\d+)?(?:E-?\d+)?$)[=+\-@\t\r]/;

/** NULL becomes an empty field, and the empty string an empty pair of quotes. */
export function delimitedText(rows: readonly (readonly (string | null)[])[], delimiter: string): string {
  return Papa.unparse(rows as unknown[][], {
    delimiter,
    escapeFormulae: FORMULA,
    quotes: (cell) => cell === '',
  });
}

export async function resultAsCsv(queries: Queries, { id, columns, rowCount }: ResultHandle): Promise<Blob> {
  // The byte order mark tells Excel that the text is UTF-8.
  const parts = [new Blob(['\uFEFF', delimitedText([columns.map(({ name }) => name)], ','), '\r\n'])];
  const step = Math.ceil(CELLS_PER_FETCH / columns.length);
  for (let start = 0; start < rowCount; start += step) {
    const rows = await queries.fetchRows(id, start, Math.min(start + step, rowCount));
    parts.push(new Blob([delimitedText(rows, ','), '\r\n']));
  }
  return new Blob(parts, { type: 'text/csv' });
}
