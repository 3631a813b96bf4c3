import { measureLabel, type Pivot, type PivotSpec } from '../../../connection/pivot.ts';
import type { Queries } from '../../../connection/queries.ts';
import { isNumeric } from '../../../engine/values.ts';
import type { GridRange, GridSource } from '../../../ui/grid/source.ts';

/** The grid leaves `row_type` out, and writes Total in the first key that a row of totals lacks. */
export function pivotSource(
  queries: Queries,
  { table, rowTypes, values }: Pivot,
  spec: PivotSpec,
  names: readonly string[],
): GridSource {
  const hidden = Math.min(rowTypes.length, 1);
  const keyCount = spec.rows.length;
  const totalRows = new Set<number>();
  return {
    columns: table.columns.slice(hidden).map(({ name, type }, at) => {
      const value = values[at - keyCount];
      if (!value) return { name, type: '', isNumeric: false };
      const label = measureLabel(spec.measures[value.measure]!, names);
      return {
        name: value.heading || label,
        type: value.heading && spec.measures.length > 1 ? label : '',
        isNumeric: isNumeric(type),
        isTotal: !value.keys && spec.columns.length > 0,
      };
    }),
    rowCount: table.rowCount,
    isTotalRow: (row) => totalRows.has(row),
    async read({ rowStart, rowEnd, columnStart, columnEnd }) {
      const fetch = (start: number, end: number): ReturnType<Queries['fetchRows']> =>
        queries.fetchRows(table.id, rowStart, rowEnd, { start, end });
      const [types, rows] = await Promise.all([fetch(0, 1), fetch(columnStart + hidden, columnEnd + hidden)]);
      return rows.map((cells, row) => {
        const kept = rowTypes.indexOf(types[row]![0]!);
        if (kept < 0) return cells;
        totalRows.add(rowStart + row);
        return cells.map((cell, at) => {
          const column = columnStart + at;
          return column < kept || column >= keyCount ? cell : column === kept ? 'Total' : '';
        });
      });
    },
  };
}

/** The table's cells for a selection in the grid. With the row keys comes `row_type`, which tells totals from NULLs. */
export function tableRange({ rowTypes }: Pivot, range: GridRange): GridRange {
  const hidden = Math.min(rowTypes.length, 1);
  const startsWithKeys = range.columnStart === 0 && range.columnEnd > 1;
  return {
    ...range,
    columnStart: startsWithKeys ? 0 : range.columnStart + hidden,
    columnEnd: range.columnEnd + hidden,
  };
}
