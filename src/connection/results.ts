import type { CopyFormat } from '../exporter/clipboard.ts';
import type { ExportFormat } from '../exporter/formats.ts';
import type { Pivot, PivotSpec } from './pivot.ts';
import type { ResultHandle } from './queries.ts';
import type { Watch } from './watch.ts';

/** Work on all the rows of a result, done where they are held. Columns are known by their positions. */
export interface Results {
  /**
   * The rows filtered and sorted, as a result of their own that is released with the first at the latest.
   * A later call for the same result stops this one.
   */
  arrange(result: string, arrangement: Arrangement, watch?: Watch<RowProgress>): Promise<ResultHandle>;
  profile(result: string, column: number, watch?: Watch<RowProgress>): Promise<ColumnProfile>;
  /** A later call for the same result stops this one. */
  chart(result: string, spec: ChartSpec, watch?: Watch<RowProgress>): Promise<ChartData>;
  /** A later call for the same result stops this one. */
  pivot(result: string, spec: PivotSpec, watch?: Watch<RowProgress>): Promise<Pivot>;
  copy(result: string, range: CellRange, format: CopyFormat): Promise<string>;
  /** All the rows or, if it fails or is stopped, no file at all. */
  export(source: ExportSource, format: ExportFormat, watch?: Watch<RowProgress>): Promise<Exported>;
}

export interface RowProgress {
  readonly done: number;
  /** Unknown while a query is being run again. */
  readonly total?: number;
}

/** The ends are exclusive. */
export interface CellRange {
  readonly rowStart: number;
  readonly rowEnd: number;
  readonly columnStart: number;
  readonly columnEnd: number;
}

export type FilterTest = '=' | '<>' | '<' | '<=' | '>' | '>=' | 'contains' | 'is null' | 'is not null';

export interface Filter {
  readonly column: number;
  readonly test: FilterTest;
  /** As the user typed it. */
  readonly value: string;
}

interface SortColumn {
  readonly column: number;
  readonly descending: boolean;
}

export interface Arrangement {
  /** Text that some cell of the row must show, in any letter case. */
  readonly search: string;
  readonly filters: readonly Filter[];
  /** NULLs come last either way, and equal rows keep their order. */
  readonly sort: readonly SortColumn[];
}

/** From `start` up to `end`. Dates and times are milliseconds since 1970. */
export interface Bin {
  readonly start: number;
  readonly end: number;
  readonly count: number;
}

/** Every count is exact. */
export interface ColumnProfile {
  readonly rows: number;
  readonly nulls: number;
  /** NULL is not counted. */
  readonly distinct: number;
  readonly least?: string;
  readonly greatest?: string;
  readonly mean?: number;
  readonly commonest: readonly { readonly text: string; readonly count: number }[];
  /** Only for numbers, dates and times. */
  readonly histogram?: readonly Bin[];
}

export type ChartKind = 'bar' | 'line' | 'scatter' | 'histogram' | 'pie';

export type Summary = 'sum' | 'average' | 'minimum' | 'maximum';

export interface ChartSpec {
  readonly kind: ChartKind;
  readonly x: number;
  /** Without one, rows are counted. */
  readonly y?: number;
  /** What stands for the rows that share an `x`. */
  readonly summary: Summary;
  /** Each of its values gets a colour. */
  readonly series?: number;
}

export interface ChartPoint {
  /** A number, a time in milliseconds since 1970, or the place of a category. */
  readonly x: number;
  readonly label: string;
  readonly y: number;
  /** A place in `ChartData.series`. */
  readonly series: number;
  /** Where a histogram's bin ends. */
  readonly end?: number;
  /** The extremes of the points of a line that this one stands for. */
  readonly low?: number;
  readonly high?: number;
}

/** Few enough points to draw. */
export interface ChartData {
  /** A line's axis shows the points' labels, as their `x` only places them. */
  readonly isLabelled?: boolean;
  readonly points: readonly ChartPoint[];
  readonly series: readonly string[];
  /** What `y` is, such as `sum of price`. */
  readonly measure: string;
  /** Sentences on all that was combined, sampled or left out. */
  readonly caveats: readonly string[];
}

/** A query whose rows were too many to keep. It is run again, if its session is still in that database. */
export interface Rerun {
  readonly session: string;
  readonly statement: string;
  readonly database: string;
}

export type ExportSource = { readonly result: string } | Rerun;

export interface Exported {
  readonly data: Blob;
  readonly rowCount: number;
  readonly notes: readonly string[];
}
