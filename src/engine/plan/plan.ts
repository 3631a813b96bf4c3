import type { BoundAggregate, BoundTableFunction, BoundWindow } from '../functions/definition.ts';
import type { Storage, Table } from '../metastore/model.ts';
import type { Column, Expression } from './expression.ts';

/** An immutable tree of operators. `columnsOf` gives the columns that each one puts out, in order. */
export type Plan =
  | Scan
  | Values
  | Filter
  | Project
  | Join
  | Aggregate
  | Expand
  | Window
  | Generate
  | Sort
  | Shuffle
  | Limit
  | Union
  | Transform;

/** A column that an operator computes. */
export interface Assignment {
  readonly column: Column;
  readonly expression: Expression;
}

export interface SortKey {
  readonly expression: Expression;
  readonly descending: boolean;
  readonly nullsFirst: boolean;
}

export interface ScanColumn {
  readonly column: Column;
  /** A position among the table's stored or partition columns, or a virtual column. Rows count from 0 in each file. */
  readonly origin:
    | { readonly kind: 'stored' | 'partition'; readonly index: number }
    | { readonly kind: 'file-name' | 'block-offset' | 'row-number' };
}

/** Partitions in name order, their files in name order, rows in file order. */
export interface Scan {
  readonly kind: 'scan';
  readonly table: Table;
  readonly alias: string;
  readonly columns: readonly ScanColumn[];
  /** Only partitions for which this is true are read. It reads `partitionColumns` alone. */
  readonly partitionFilter?: Expression;
  /** Splits whose statistics show that no row meets this may be left out. A filter above tests the other rows. */
  readonly splitFilter?: Expression;
  /** All of the table's, whether or not the scan puts them out. */
  readonly partitionColumns: readonly Column[];
  /** The forms of TABLESAMPLE that cut the input. Sampling a bucket is a filter. */
  readonly sample?: { readonly unit: 'rows' | 'percent' | 'bytes'; readonly amount: number };
}

/** Rows of expressions that read no column. A SELECT without FROM reads one row with no columns. */
export interface Values {
  readonly kind: 'values';
  readonly columns: readonly Column[];
  readonly rows: readonly (readonly Expression[])[];
}

export interface Filter {
  readonly kind: 'filter';
  readonly input: Plan;
  readonly condition: Expression;
}

/** Puts out the assigned columns alone. A column passes through by being assigned to itself. */
export interface Project {
  readonly kind: 'project';
  readonly input: Plan;
  readonly assignments: readonly Assignment[];
  /** Those with the same number have the same rows, so only the first to be asked for them runs. */
  readonly sharedAs?: number;
}

/** Both sides have one type, in the sense of the comparison operators. */
export interface JoinKey {
  readonly left: Expression;
  readonly right: Expression;
  /** `<=>`: NULL matches NULL. */
  readonly nullSafe: boolean;
}

/**
 * Rows match when all `keys` are equal and `condition` is true. One side is held in memory and the other streams
 * past it, keeping its order.
 *
 * - `inner`, `left`, `right` and `full` put out the left columns, then the right.
 * - `single` is `left` for a scalar subquery: a second match is an error.
 * - `semi` and `anti` put out the left rows with, or without, a match.
 * - `mark` puts out every left row and the BOOLEAN `mark`: whether it has a match.
 */
export interface Join {
  readonly kind: 'join';
  readonly type: 'inner' | 'left' | 'right' | 'full' | 'single' | 'semi' | 'anti' | 'mark';
  readonly left: Plan;
  readonly right: Plan;
  readonly keys: readonly JoinKey[];
  readonly condition?: Expression;
  readonly mark?: Column;
  /** The side held in memory; the right, unless the optimiser knows better. `single` always holds the right. */
  readonly build?: 'left' | 'right';
}

export interface AggregateCall {
  readonly column: Column;
  /** The function's own name, not an alias. */
  readonly name: string;
  readonly args: readonly Expression[];
  readonly distinct: boolean;
  readonly bound: BoundAggregate;
}

/** Puts out the keys, then the aggregates; groups come in the order first seen. With no keys there is one row. */
export interface Aggregate {
  readonly kind: 'aggregate';
  readonly input: Plan;
  readonly keys: readonly Assignment[];
  readonly aggregates: readonly AggregateCall[];
}

/** Repeats the input once for each set. Puts out the input's columns, then `columns`. */
export interface Expand {
  readonly kind: 'expand';
  readonly input: Plan;
  readonly columns: readonly Column[];
  /** For each set, an expression for each of `columns`. */
  readonly sets: readonly (readonly Expression[])[];
  /** With these, each set takes only the rows that meet its condition, and the copies of a row come together. */
  readonly conditions?: readonly Expression[];
}

/**
 * Bounds are offsets from the current row in the window's order: negative is PRECEDING, 0 is CURRENT ROW and
 * the infinities are UNBOUNDED. RANGE counts in the first sort key: in days for a DATE, in seconds for a TIMESTAMP.
 */
export interface Frame {
  readonly unit: 'rows' | 'range';
  readonly start: number;
  readonly end: number;
}

export interface WindowCall extends Omit<AggregateCall, 'bound'> {
  readonly bound: BoundAggregate | BoundWindow;
  readonly frame: Frame;
}

/** Puts out the input's columns, then the calls', sorted by `partitionBy` and `orderBy`. */
export interface Window {
  readonly kind: 'window';
  readonly input: Plan;
  readonly partitionBy: readonly Expression[];
  readonly orderBy: readonly SortKey[];
  readonly calls: readonly WindowCall[];
  /** Nothing above can tell in which order the partitions come. */
  readonly isUnordered?: boolean;
}

/** A table function run for each row. Puts out the input's columns, then one for each of the function's. */
export interface Generate {
  readonly kind: 'generate';
  readonly input: Plan;
  readonly name: string;
  readonly args: readonly Expression[];
  readonly bound: BoundTableFunction;
  readonly columns: readonly Column[];
  /** Keeps a row for which the function makes none. */
  readonly outer: boolean;
}

/** A stable sort of all rows. */
export interface Sort {
  readonly kind: 'sort';
  readonly input: Plan;
  readonly keys: readonly SortKey[];
  /** Only this many first rows are wanted. */
  readonly limit?: number;
  /** No ORDER BY asked for it: it stands for the key order that Hive's reducer gives a final GROUP BY. */
  readonly implied?: boolean;
}

/** SORT BY, DISTRIBUTE BY and CLUSTER BY: rows are dealt to reducers, and each reducer sorts its own. */
export interface Shuffle {
  readonly kind: 'shuffle';
  readonly input: Plan;
  /** With none, rows are dealt at random, from a fixed seed. */
  readonly distributeBy: readonly Expression[];
  readonly sortBy: readonly SortKey[];
  /** The query did not ask for it: it stands for the way that Hive shares a final GROUP BY among its reducers. */
  readonly implied?: boolean;
}

export interface Limit {
  readonly kind: 'limit';
  readonly input: Plan;
  readonly offset: number;
  readonly count: number;
}

/** UNION ALL. Each input's columns have the types of `columns`, position by position. */
export interface Union {
  readonly kind: 'union';
  readonly inputs: readonly Plan[];
  readonly columns: readonly Column[];
}

export type RowFormat = Pick<Storage, 'serde' | 'serdeProperties'>;

/** Writes `args` as lines to a command and reads `columns` from the lines it prints. */
export interface Transform {
  readonly kind: 'transform';
  readonly input: Plan;
  readonly args: readonly Expression[];
  readonly command: string;
  readonly columns: readonly Column[];
  readonly inputFormat: RowFormat;
  readonly outputFormat: RowFormat;
}

export function columnsOf(plan: Plan): readonly Column[] {
  switch (plan.kind) {
    case 'scan':
      return plan.columns.map(({ column }) => column);
    case 'values':
    case 'union':
    case 'transform':
      return plan.columns;
    case 'filter':
    case 'sort':
    case 'shuffle':
    case 'limit':
      return columnsOf(plan.input);
    case 'project':
      return plan.assignments.map(({ column }) => column);
    case 'join':
      if (plan.type === 'semi' || plan.type === 'anti') return columnsOf(plan.left);
      return [...columnsOf(plan.left), ...(plan.mark ? [plan.mark] : columnsOf(plan.right))];
    case 'aggregate':
      return [...plan.keys, ...plan.aggregates].map(({ column }) => column);
    case 'expand':
    case 'generate':
      return [...columnsOf(plan.input), ...plan.columns];
    case 'window':
      return [...columnsOf(plan.input), ...plan.calls.map(({ column }) => column)];
  }
}
