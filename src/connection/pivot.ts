import { type HiveType, isDateOrTimestamp, isNumeric, isText } from '../engine/values.ts';
import type { ResultHandle, TextRow } from './queries.ts';

export const MOST_PIVOT_COLUMNS = 500;
export const MOST_PIVOT_CELLS = 10_000_000;

export type MeasureKind = 'count' | 'distinct' | 'sum' | 'avg' | 'min' | 'max';

export interface Measure {
  readonly kind: MeasureKind;
  /** Without one, `count` counts rows. */
  readonly column?: number;
}

/** Columns of the result are known by their positions. There is at least one measure. */
export interface PivotSpec {
  readonly rows: readonly number[];
  readonly columns: readonly number[];
  readonly measures: readonly Measure[];
  readonly hasTotals: boolean;
}

/** A column of a pivot's values. */
export interface PivotColumn {
  /** What the column keys are in its rows, as Hive prints them. Absent where it takes in all rows. */
  readonly keys?: TextRow;
  /** A place in the spec's `measures`. */
  readonly measure: number;
  /** `2024 / France`, `Total`, or empty if the pivot has no column keys. */
  readonly heading: string;
}

export interface Pivot {
  /**
   * Its columns are `row_type` if there are `rowTypes`, the row keys, and `values`. It is released with the result
   * that it was made from at the latest.
   */
  readonly table: ResultHandle;
  /** What `row_type` is in a row of totals that keeps 0, 1, ... of the row keys. In other rows it is NULL. */
  readonly rowTypes: readonly string[];
  readonly values: readonly PivotColumn[];
}

export function canBeKey(type: HiveType): boolean {
  return isText(type) || isNumeric(type) || isDateOrTimestamp(type) || type.kind === 'boolean';
}

export function canMeasure(kind: MeasureKind, type: HiveType): boolean {
  return kind === 'count' || (kind === 'sum' || kind === 'avg' ? isNumeric(type) : canBeKey(type));
}

export const MEASURE_WORDS: Readonly<Record<MeasureKind, string>> = {
  sum: 'sum',
  avg: 'average',
  min: 'minimum',
  max: 'maximum',
  count: 'count',
  distinct: 'distinct count',
};

/** `sum of price` */
export function measureLabel({ kind, column }: Measure, names: readonly string[]): string {
  return `${MEASURE_WORDS[kind]} of ${column === undefined ? 'rows' : names[column]}`;
}
