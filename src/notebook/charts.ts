import type { ChartSpec } from '../connection/results.ts';
import type { Field } from '../engine/values.ts';
import type { CellChart, ColumnReference } from './notebook.ts';

/** Hive calls a column `t.a` under `SELECT *`, and `a` when it is named. */
const bareName = (name: string): string => name.toLowerCase().replace(/^\w+\./, '');

function positionOf(column: ColumnReference, columns: readonly Field[]): number {
  if (typeof column === 'number') return column < columns.length ? column : -1;
  const exact = columns.findIndex(({ name }) => name === column);
  return exact >= 0 ? exact : columns.findIndex(({ name }) => bareName(name) === bareName(column));
}

/** Nothing if the result lacks one of the chart's columns. */
export function specOf(chart: CellChart, columns: readonly Field[]): ChartSpec | undefined {
  const [x, y, series] = [chart.x, chart.y, chart.series].map((column) =>
    column === undefined ? undefined : positionOf(column, columns),
  );
  return [x, y, series].includes(-1) ? undefined : { ...chart, x: x!, y, series };
}

export function cellChartOf(spec: ChartSpec, columns: readonly Field[]): CellChart {
  const [x, y, series] = [spec.x, spec.y, spec.series].map((position) =>
    position !== undefined && positionOf(columns[position]!.name, columns) === position
      ? columns[position]!.name
      : position,
  );
  return { ...spec, x: x!, y, series };
}
