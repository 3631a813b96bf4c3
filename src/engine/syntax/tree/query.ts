import type { HiveType } from '../../types/type.ts';
import type { CallNode, ExpressionNode, OrderItem, StringNode, WindowSpecification } from './expression.ts';
import type { Name, QualifiedName, Spanned } from './name.ts';
import type { RowFormatNode } from './table.ts';

export type Query = Select | SetOperation | ValuesQuery | With;

/** The clauses that may end a SELECT or a whole set operation. */
export interface Ordering {
  readonly orderBy?: readonly OrderItem[];
  readonly clusterBy?: readonly ExpressionNode[];
  readonly distributeBy?: readonly ExpressionNode[];
  readonly sortBy?: readonly OrderItem[];
  readonly limit?: { readonly offset: number; readonly count: number };
}

/** `FROM t SELECT ...` is read as `SELECT ... FROM t`. */
export interface Select extends Spanned, Ordering {
  readonly kind: 'select';
  /** The text between the marks of a hint. */
  readonly hint?: string;
  readonly distinct: boolean;
  /** With a `transform`, these are its arguments. */
  readonly items: readonly SelectItem[];
  readonly transform?: TransformClause;
  readonly from?: Source;
  readonly where?: ExpressionNode;
  readonly groupBy?: GroupBy;
  readonly having?: ExpressionNode;
  readonly windows: readonly { readonly name: Name; readonly specification: WindowSpecification }[];
  readonly qualify?: ExpressionNode;
}

export interface SelectItem extends Spanned {
  readonly expression: ExpressionNode;
  /** None or one; several for a table function, as in `explode(m) AS (k, v)`. */
  readonly aliases: readonly Name[];
}

/** `SELECT TRANSFORM (...) USING`, `MAP ... USING` and `REDUCE ... USING`. */
export interface TransformClause extends Spanned {
  readonly command: StringNode;
  /** Absent without AS, when the columns are `key` and `value`. */
  readonly columns?: readonly { readonly name: Name; readonly type?: HiveType }[];
  readonly inputFormat?: RowFormatNode;
  readonly outputFormat?: RowFormatNode;
}

export interface GroupBy extends Spanned {
  /** Empty for `GROUP BY ()` and for GROUPING SETS that stand alone. */
  readonly keys: readonly ExpressionNode[];
  /** `ROLLUP (a, b)` or `WITH ROLLUP`; likewise CUBE. */
  readonly modifier?: 'rollup' | 'cube';
  readonly sets?: readonly (readonly ExpressionNode[])[];
}

/**
 * A run of one operator is one node, read from left to right. As in Hive, INTERSECT binds no tighter than UNION.
 * A UNION ALL of one input only adds its ordering, as in `(... LIMIT 5) ORDER BY a`.
 */
export interface SetOperation extends Spanned, Ordering {
  readonly kind: 'set-operation';
  readonly operator: 'union' | 'intersect' | 'except';
  readonly all: boolean;
  readonly inputs: readonly Query[];
  /** What Hive calls it in the names of a result's columns: `_u1`, `_u2`. */
  readonly alias?: string;
}

export interface ValuesQuery extends Spanned {
  readonly kind: 'values';
  readonly rows: readonly (readonly ExpressionNode[])[];
}

export interface CommonTable extends Spanned {
  readonly name: Name;
  readonly columns?: readonly Name[];
  readonly query: Query;
}

export interface With extends Spanned {
  readonly kind: 'with';
  readonly tables: readonly CommonTable[];
  readonly query: Query;
}

export type Source = TableSource | SubquerySource | JoinSource | UniqueJoin | LateralView;

export interface TableSource extends Spanned {
  readonly kind: 'table';
  readonly table: QualifiedName;
  readonly alias?: Name;
  readonly sample?: Sample;
  /** `t ('key' = 'value')`: table properties for this read alone. */
  readonly properties?: ReadonlyMap<string, string>;
}

export type Sample = Spanned &
  (
    | {
        readonly unit: 'bucket';
        readonly bucket: number;
        readonly outOf: number;
        readonly on: readonly ExpressionNode[];
      }
    | { readonly unit: 'rows' | 'percent' | 'bytes'; readonly amount: number }
  );

/** The parser refuses one without an alias, as Hive's does. */
export interface SubquerySource extends Spanned {
  readonly kind: 'subquery';
  readonly query: Query;
  readonly alias: Name;
  /** `(...) t (a, b)`. */
  readonly columns?: readonly Name[];
}

/** A comma is a `cross` join. Any type may come with or without a condition. */
export interface JoinSource extends Spanned {
  readonly kind: 'join';
  readonly type: 'inner' | 'cross' | 'left' | 'right' | 'full' | 'semi' | 'anti';
  readonly left: Source;
  readonly right: Source;
  readonly on?: ExpressionNode;
  readonly using?: readonly Name[];
}

/** `UNIQUEJOIN PRESERVE a (a.k), b (b.k)`: the keys that all the tables have, or that a preserved one has. */
export interface UniqueJoin extends Spanned {
  readonly kind: 'unique-join';
  readonly inputs: readonly (Spanned & {
    readonly preserve: boolean;
    readonly source: Source;
    readonly keys: readonly ExpressionNode[];
  })[];
}

export interface LateralView extends Spanned {
  readonly kind: 'lateral-view';
  readonly input: Source;
  readonly outer: boolean;
  readonly call: CallNode;
  readonly alias: Name;
  /** Empty without AS, when the function names its columns. */
  readonly columns: readonly Name[];
}
