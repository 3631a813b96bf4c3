import type { Name, QualifiedName, Spanned } from './name.ts';
import type { PartitionSpec } from './table.ts';

export type DropStatement = DropDatabase | DropTable | DropIndex | DropFunction | Truncate;

export interface DropDatabase extends Spanned {
  readonly kind: 'drop-database';
  readonly name: Name;
  readonly ifExists: boolean;
  readonly cascade: boolean;
}

export interface DropTable extends Spanned {
  readonly kind: 'drop-table';
  readonly object: 'table' | 'view' | 'materialized-view';
  readonly table: QualifiedName;
  readonly ifExists: boolean;
  readonly purge: boolean;
}

export interface DropIndex extends Spanned {
  readonly kind: 'drop-index';
  readonly name: Name;
  readonly table: QualifiedName;
  readonly ifExists: boolean;
}

export interface DropFunction extends Spanned {
  readonly kind: 'drop-function';
  readonly object: 'function' | 'macro';
  readonly name: QualifiedName;
  readonly temporary: boolean;
  readonly ifExists: boolean;
}

export interface Truncate extends Spanned {
  readonly kind: 'truncate';
  readonly table: QualifiedName;
  readonly partition?: PartitionSpec;
  readonly columns?: readonly Name[];
  readonly force: boolean;
}
