import type { Scope } from '../connection/scope.ts';

export const CHART_KINDS = ['bar', 'line', 'scatter', 'histogram', 'pie'] as const;
export const SUMMARIES = ['sum', 'average', 'minimum', 'maximum'] as const;

/** A column of a result, by its name or, where a name would not tell it, by its position from 0. */
export type ColumnReference = string | number;

/** A `ChartSpec` that still holds after the query has gained or lost a column. */
export interface CellChart {
  readonly kind: (typeof CHART_KINDS)[number];
  readonly x: ColumnReference;
  readonly y?: ColumnReference;
  readonly series?: ColumnReference;
  readonly summary: (typeof SUMMARIES)[number];
}

export interface Cell {
  /** `text` is Markdown, and `query` any number of HiveQL statements. */
  readonly kind: 'text' | 'query';
  /** Its lines end in `\n`. */
  readonly text: string;
  readonly chart?: CellChart;
}

/** The database and the variables are those that the first cell starts with. */
export interface Notebook extends Scope {
  readonly title: string;
  readonly cells: readonly Cell[];
}

export function withUnixLineEnds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/** The HiveQL of all the cells, as one text in which to look for variables. */
export function hiveQlOf(cells: readonly Cell[]): string {
  return cells.flatMap(({ kind, text }) => (kind === 'query' ? text : [])).join('\n');
}
