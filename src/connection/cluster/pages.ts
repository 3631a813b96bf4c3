import {
  decodeBase64,
  decodeUtf8,
  type Field,
  type HiveType,
  printDouble,
  printFloat,
} from '../../engine/values.ts';
import type { TextRow } from '../queries.ts';
import type { Page, PageCell } from './hive-server.ts';

const CELL_BYTES = 16;

export function rowCountOf(page: Page): number {
  return page[0]?.length ?? 0;
}

/** Roughly what a page takes in memory. */
export function bytesOf(page: Page): number {
  let bytes = 0;
  for (const cells of page)
    for (const cell of cells) bytes += CELL_BYTES + (typeof cell === 'string' ? cell.length : 0);
  return bytes;
}

function cellPrinter({ kind }: HiveType): (cell: PageCell) => string {
  if (kind === 'double') return (cell) => printDouble(Number(cell));
  if (kind === 'float') return (cell) => printFloat(Math.fround(Number(cell)));
  return kind === 'binary' ? (cell) => decodeUtf8(decodeBase64(cell as string)) : String;
}

/** What the server sent as text stays as it was sent. */
export function textRowsIn(page: Page, fields: readonly Field[], start = 0, end = Infinity): TextRow[] {
  const printers = fields.map(({ type }) => cellPrinter(type));
  const rows: TextRow[] = [];
  for (let row = Math.max(start, 0); row < Math.min(end, rowCountOf(page)); row++)
    rows.push(page.map((cells, column) => (cells[row] === null ? null : printers[column]!(cells[row]!))));
  return rows;
}
