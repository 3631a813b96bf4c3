import type { TextRow } from '../../connection/queries.ts';
import { type Field, isNumeric, typeName } from '../../engine/values.ts';
import type { GridSource } from '../../ui/grid/source.ts';

/** A few rows that are already in the page, for a grid to show. */
export function heldRows(columns: readonly Field[], rows: readonly TextRow[]): GridSource {
  return {
    columns: columns.map(({ name, type }) => ({ name, type: typeName(type), isNumeric: isNumeric(type) })),
    rowCount: rows.length,
    read: async ({ rowStart, rowEnd, columnStart, columnEnd }) =>
      rows.slice(rowStart, rowEnd).map((row) => row.slice(columnStart, columnEnd)),
  };
}
