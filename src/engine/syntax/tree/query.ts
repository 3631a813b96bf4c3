// Queries and expressions hold each other, so they share a file.
import type { HiveType } from '../../types/type.ts';
import type { Name, QualifiedName, Spanned } from './name.ts';
import type { RowFormatNode } from './row-format.ts';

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

export type Source = TableSource | SubquerySource | JoinSource | UniqueJoin | MatchPath | LateralView;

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

/** `matchpath(ON t PARTITION BY a ORDER BY b arg1(pattern), arg2(symbol), arg3(condition), ..., argN(select list))` */
export interface MatchPath extends Spanned, Pick<WindowSpecification, 'partitionBy' | 'orderBy'> {
  readonly kind: 'matchpath';
  readonly input: Source;
  readonly args: readonly ExpressionNode[];
  readonly alias: Name;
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

/** Parentheses leave no node, but widen the span of what they hold. */
export type ExpressionNode =
  | NullNode
  | BooleanNode
  | NumberNode
  | StringNode
  | IntervalNode
  | ColumnNode
  | StarNode
  | FieldNode
  | CallNode
  | CastNode
  | CaseNode
  | SubqueryNode
  | InSubqueryNode
  | DefaultNode;

interface NullNode extends Spanned {
  readonly kind: 'null';
}

export interface BooleanNode extends Spanned {
  readonly kind: 'boolean';
  readonly value: boolean;
}

/** Never negative: a minus sign is a call. */
export interface NumberNode extends Spanned {
  readonly kind: 'number';
  /** `12`, `1.50` or `1e3`, without the suffix. */
  readonly digits: string;
  /** The type that the suffix (Y, S, L, F, D, BD) asks for. */
  readonly suffix?: 'tinyint' | 'smallint' | 'bigint' | 'float' | 'double' | 'decimal';
}

export interface StringNode extends Spanned {
  readonly kind: 'string';
  /** With its escapes undone and adjacent literals joined. */
  readonly value: string;
  /** `DATE '2020-01-31'` and `TIMESTAMP '...'`. */
  readonly prefix?: 'date' | 'timestamp' | 'timestamplocaltz';
}

type IntervalUnit =
  'year' | 'month' | 'day' | 'hour' | 'minute' | 'second' | 'year to month' | 'day to second';

/** `INTERVAL '1' DAY`, `INTERVAL (n) DAY` and `1 DAYS`. */
export interface IntervalNode extends Spanned {
  readonly kind: 'interval';
  readonly amount: ExpressionNode;
  readonly unit: IntervalUnit;
}

/** A bare name. `t.a` is a `field` of the column `t`: only the analyser can tell a table from a struct. */
export interface ColumnNode extends Spanned {
  readonly kind: 'column';
  readonly name: Name;
  /** It stood in backticks, so it may be a regex column. */
  readonly quoted: boolean;
}

/** `*` or `t.*`, as a select item or an argument. */
export interface StarNode extends Spanned {
  readonly kind: 'star';
  readonly table?: Name;
}

export interface FieldNode extends Spanned {
  readonly kind: 'field';
  readonly target: ExpressionNode;
  readonly name: Name;
}

/**
 * A function or an operator. An operator is called by its symbol, in one spelling, and its name's span is the symbol's:
 *
 * | Written | Name and arguments |
 * |---|---|
 * | `a AND b AND c`, `a OR b OR c` | `and`, `or`, with all the operands |
 * | `NOT a`, `!a` | `not` |
 * | `=` `==`; `<>` `!=`; `<=>` `<` `<=` `>` `>=` | `=`; `<>`; themselves |
 * | `+ - * / % DIV & \| ^ ~` | themselves; `+` and `-` with one argument or two |
 * | `a \|\| b \|\| c` | `concat(a, b, c)` |
 * | `a[i]` | `index(a, i)` |
 * | `LIKE`; `RLIKE` `REGEXP`; `a LIKE ANY (p, q)`, `LIKE ALL` | `like`; `rlike`; `likeany(a, p, q)`, `likeall` |
 * | `a IN (b, c)`; `a BETWEEN b AND c` | `in(a, b, c)`; `between(a, b, c)` |
 * | `IS [NOT] NULL`, `TRUE`, `FALSE` | `isnull`, `isnotnull`, `istrue`, `isnottrue`, `isfalse`, `isnotfalse` |
 * | `NOT LIKE`, `NOT IN`, `NOT BETWEEN`, `IS DISTINCT FROM` | `not` around `like`, `in`, `between`, `<=>` |
 * | `(a, b)` | `struct(a, b)` |
 * | `EXTRACT(YEAR FROM a)`; `FLOOR(a TO DAY)`; `CURRENT_DATE` | `year(a)`; `floor_day(a)`; `current_date()` |
 */
export interface CallNode extends Spanned {
  readonly kind: 'call';
  /** A function of another database is named `database.function`. */
  readonly name: Name;
  readonly args: readonly ExpressionNode[];
  readonly distinct?: boolean;
  readonly over?: WindowSpecification;
  /** It stood in parentheses of its own, which tells `a OR (b AND c)` from `a OR b AND c`. */
  readonly parenthesized?: boolean;
}

export interface CastNode extends Spanned {
  readonly kind: 'cast';
  readonly operand: ExpressionNode;
  readonly type: HiveType;
}

export interface CaseNode extends Spanned {
  readonly kind: 'case';
  readonly operand?: ExpressionNode;
  readonly branches: readonly { readonly when: ExpressionNode; readonly result: ExpressionNode }[];
  readonly otherwise?: ExpressionNode;
}

/** `(SELECT ...)` as a value, or `EXISTS (SELECT ...)`. */
export interface SubqueryNode extends Spanned {
  readonly kind: 'scalar-subquery' | 'exists';
  readonly query: Query;
}

/** `IN` is `= ANY`. `NOT IN` is the call `not` around this, and `> ALL` is `not` around `<= ANY`. */
export interface InSubqueryNode extends Spanned {
  readonly kind: 'in-subquery';
  /** What stands before ANY, unless it is `=`. */
  readonly operator?: '<>' | '<' | '<=' | '>' | '>=';
  readonly operand: ExpressionNode;
  readonly query: Query;
}

/** The word DEFAULT as a whole cell of VALUES or the whole right side of an assignment. */
interface DefaultNode extends Spanned {
  readonly kind: 'default';
}

export interface OrderItem {
  readonly expression: ExpressionNode;
  readonly descending: boolean;
  readonly nulls?: 'first' | 'last';
}

/** Offsets from the current row: PRECEDING is negative, CURRENT ROW is 0, and UNBOUNDED is an infinity. */
export interface FrameNode extends Spanned {
  readonly unit: 'rows' | 'range';
  readonly start: number;
  readonly end: number;
}

/** DISTRIBUTE BY, SORT BY and CLUSTER BY are read as `partitionBy` and `orderBy`. */
export interface WindowSpecification extends Spanned {
  /** The named window that this one is, or adds to. */
  readonly base?: Name;
  readonly partitionBy: readonly ExpressionNode[];
  readonly orderBy: readonly OrderItem[];
  readonly frame?: FrameNode;
}
