import type { HiveType } from '../../types/type.ts';
import type { Name, QualifiedName, Spanned } from './name.ts';
import type { ExpressionNode, StringNode } from './query.ts';
import type { PropertyList, RowFormatNode } from './row-format.ts';

export interface ColumnDefinition extends Spanned {
  readonly name: Name;
  /** The names of a struct's fields keep their case. */
  readonly type: HiveType;
  readonly comment?: string;
}

/** One written beside a column is read as the table's, with that column in `columns`. */
export type ConstraintNode = Spanned & {
  readonly name?: Name;
  readonly columns: readonly Name[];
  /** ENABLE or ENFORCED, against DISABLE or NOT ENFORCED. Absent where neither is written; the next two likewise. */
  readonly enable?: boolean;
  readonly validate?: boolean;
  readonly rely?: boolean;
} & (
    | { readonly kind: 'primary-key' | 'unique' | 'not-null' }
    | {
        readonly kind: 'foreign-key';
        readonly parent: QualifiedName;
        readonly parentColumns: readonly Name[];
      }
    | { readonly kind: 'default' | 'check'; readonly expression: ExpressionNode }
  );

/** `PARTITION (year = 2020, month)`. */
export interface PartitionSpec extends Spanned {
  readonly entries: readonly PartitionEntry[];
}

export interface PartitionEntry extends Spanned {
  readonly column: Name;
  /** Only DROP PARTITION may use another than `=`. */
  readonly operator: '=' | '<>' | '<' | '<=' | '>' | '>=';
  /** A constant. Absent for a dynamic partition column. */
  readonly value?: ExpressionNode;
}

/** `STORED AS ORC`; `STORED AS INPUTFORMAT '...' OUTPUTFORMAT '...'`; `STORED BY '...'`. */
export type FileFormatNode = Spanned &
  (
    | { readonly kind: 'named'; readonly name: Name }
    | {
        readonly kind: 'classes';
        readonly inputFormat: string;
        readonly outputFormat: string;
        readonly serde?: string;
      }
    | { readonly kind: 'handler'; readonly handler: string; readonly properties: PropertyList }
  );

export interface BucketsNode extends Spanned {
  readonly columns: readonly Name[];
  readonly sortedBy: readonly { readonly column: Name; readonly descending: boolean }[];
  readonly count: number;
}

export interface SkewNode extends Spanned {
  readonly columns: readonly Name[];
  /** For each skewed key, a value for each column. */
  readonly values: readonly (readonly string[])[];
  readonly asDirectories: boolean;
}

/** The clauses that follow the columns of a table or a materialized view. */
export interface TableOptions {
  readonly comment?: string;
  readonly partitionedBy?: readonly ColumnDefinition[];
  readonly partitionConstraints?: readonly ConstraintNode[];
  /** `PARTITIONED BY (a, b)` without types, or `PARTITIONED ON (a, b)`: columns of the query. */
  readonly partitionedOn?: readonly Name[];
  readonly buckets?: BucketsNode;
  readonly skew?: SkewNode;
  readonly rowFormat?: RowFormatNode;
  readonly fileFormat?: FileFormatNode;
  readonly location?: StringNode;
  readonly properties?: PropertyList;
}
