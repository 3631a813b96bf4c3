import type { Name, QualifiedName, Spanned } from './name.ts';
import type { PartitionSpec } from './table.ts';

/** A `pattern` is Hive's own kind, with `*` and `|`; the word LIKE before it is optional. */
export type ShowStatement = Spanned &
  (
    | { readonly kind: 'show-databases' | 'show-functions'; readonly pattern?: string }
    | {
        readonly kind: 'show-tables' | 'show-extended-tables' | 'show-views' | 'show-materialized-views';
        readonly database?: Name;
        readonly pattern?: string;
      }
    | {
        readonly kind: 'show-table-extended';
        readonly database?: Name;
        readonly pattern: string;
        readonly partition?: PartitionSpec;
      }
    | { readonly kind: 'show-columns'; readonly table: QualifiedName; readonly pattern?: string }
    | { readonly kind: 'show-partitions'; readonly table: QualifiedName; readonly partition?: PartitionSpec }
    | { readonly kind: 'show-properties'; readonly table: QualifiedName; readonly key?: string }
    | { readonly kind: 'show-create-table'; readonly table: QualifiedName }
    | { readonly kind: 'show-create-database'; readonly name: Name }
    | { readonly kind: 'show-indexes'; readonly table: QualifiedName; readonly formatted: boolean }
    | { readonly kind: 'show-conf'; readonly key: string }
    | { readonly kind: 'show-locks' | 'show-transactions' | 'show-compactions' }
  );

export type DescribeStatement = DescribeTable | DescribeDatabase | DescribeFunction;

export interface DescribeTable extends Spanned {
  readonly kind: 'describe-table';
  readonly style: 'plain' | 'extended' | 'formatted';
  readonly table: QualifiedName;
  readonly partition?: PartitionSpec;
  /** A column, then the steps into it: field names, `$elem$`, `$key$` and `$value$`. Empty for the whole table. */
  readonly column: readonly Name[];
}

export interface DescribeDatabase extends Spanned {
  readonly kind: 'describe-database';
  readonly name: Name;
  readonly extended: boolean;
}

export interface DescribeFunction extends Spanned {
  readonly kind: 'describe-function';
  /** It may be an operator's symbol. */
  readonly name: Name;
  readonly extended: boolean;
}
