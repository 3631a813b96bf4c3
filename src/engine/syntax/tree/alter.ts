import type { Name, QualifiedName, Spanned } from './name.ts';
import type { Query, StringNode } from './query.ts';
import type { PropertyList } from './row-format.ts';
import type {
  BucketsNode,
  ColumnDefinition,
  ConstraintNode,
  FileFormatNode,
  PartitionSpec,
  SkewNode,
} from './table.ts';

export type AlterStatement = AlterDatabase | AlterTable | AlterIndex;

export interface AlterDatabase extends Spanned {
  readonly kind: 'alter-database';
  readonly name: Name;
  readonly action:
    | SetProperties
    | SetOwner
    | SetLocation
    | { readonly kind: 'set-managed-location'; readonly location: StringNode }
    | { readonly kind: 'rename'; readonly to: Name };
}

export interface AlterTable extends Spanned {
  readonly kind: 'alter-table';
  readonly object: 'table' | 'view' | 'materialized-view';
  readonly table: QualifiedName;
  /** `ALTER TABLE t PARTITION (...) action`. */
  readonly partition?: PartitionSpec;
  readonly action: AlterAction;
}

export interface AlterIndex extends Spanned {
  readonly kind: 'alter-index';
  readonly name: Name;
  readonly table: QualifiedName;
  readonly partition?: PartitionSpec;
  readonly action: SetProperties | { readonly kind: 'rebuild' };
}

interface SetProperties {
  readonly kind: 'set-properties';
  readonly properties: PropertyList;
}

interface SetOwner {
  readonly kind: 'set-owner';
  readonly principal: 'user' | 'role' | 'group';
  readonly owner: Name;
}

interface SetLocation {
  readonly kind: 'set-location';
  readonly location: StringNode;
}

export type AlterAction = TableAction | ColumnAction | RewriteColumns | PartitionAction | StorageAction;

/** Skep's own: `REWRITE COLUMNS (name type [FROM old], ...) [DROP (old, ...)] [FORCE]`. */
export interface RewriteColumns {
  readonly kind: 'rewrite-columns';
  readonly columns: readonly { readonly column: ColumnDefinition; readonly source?: Name }[];
  readonly dropped?: readonly Name[];
  readonly force: boolean;
}

export type TableAction =
  | SetProperties
  | SetOwner
  | { readonly kind: 'unset-properties'; readonly keys: readonly string[]; readonly ifExists: boolean }
  | { readonly kind: 'rename'; readonly to: QualifiedName }
  | { readonly kind: 'add-constraint'; readonly constraint: ConstraintNode }
  | { readonly kind: 'drop-constraint'; readonly name: Name }
  | { readonly kind: 'update-statistics'; readonly column?: Name; readonly properties: PropertyList }
  | { readonly kind: 'set-query'; readonly query: Query }
  | { readonly kind: 'set-rewrite'; readonly enabled: boolean }
  | { readonly kind: 'rebuild' };

export type ColumnAction =
  | {
      readonly kind: 'add-columns' | 'replace-columns';
      readonly columns: readonly ColumnDefinition[];
      readonly cascade: boolean;
    }
  | {
      readonly kind: 'change-column';
      readonly name: Name;
      readonly column: ColumnDefinition;
      readonly constraints: readonly ConstraintNode[];
      /** FIRST, or the column named by AFTER. */
      readonly position?: 'first' | Name;
      readonly cascade: boolean;
    }
  | { readonly kind: 'change-partition-column'; readonly column: ColumnDefinition }
  | { readonly kind: 'update-columns'; readonly cascade: boolean };

export type PartitionAction =
  | {
      readonly kind: 'add-partitions';
      readonly ifNotExists: boolean;
      readonly partitions: readonly { readonly spec: PartitionSpec; readonly location?: StringNode }[];
    }
  | {
      readonly kind: 'drop-partitions';
      readonly ifExists: boolean;
      readonly partitions: readonly PartitionSpec[];
      readonly purge: boolean;
    }
  | { readonly kind: 'rename-partition'; readonly to: PartitionSpec }
  | { readonly kind: 'exchange-partition'; readonly partition: PartitionSpec; readonly from: QualifiedName }
  | { readonly kind: 'touch' | 'archive' | 'unarchive'; readonly partition?: PartitionSpec };

export type StorageAction =
  | SetLocation
  /** Without `serde`, it is SET SERDEPROPERTIES. */
  | { readonly kind: 'set-serde'; readonly serde?: string; readonly properties: PropertyList }
  | { readonly kind: 'unset-serde-properties'; readonly keys: readonly string[] }
  | { readonly kind: 'set-file-format'; readonly format: FileFormatNode }
  /** Without `buckets`, it is NOT CLUSTERED. */
  | { readonly kind: 'set-buckets'; readonly buckets?: BucketsNode }
  | { readonly kind: 'set-bucket-count'; readonly count: number }
  /** Without `skew`, it is NOT SKEWED. */
  | { readonly kind: 'set-skew'; readonly skew?: SkewNode }
  | { readonly kind: 'compact'; readonly type: string }
  | { readonly kind: 'not-sorted' | 'not-stored-as-directories' | 'concatenate' };
