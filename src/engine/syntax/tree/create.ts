import type { HiveType } from '../../types/type.ts';
import type { Name, QualifiedName, Spanned } from './name.ts';
import type { ExpressionNode, Query, StringNode } from './query.ts';
import type { PropertyList } from './row-format.ts';
import type { ColumnDefinition, ConstraintNode, TableOptions } from './table.ts';

export type CreateStatement =
  | CreateDatabase
  | CreateTable
  | CreateView
  | CreateMaterializedView
  | CreateIndex
  | CreateUserFunction
  | CreateFunction;

export interface CreateDatabase extends Spanned {
  readonly kind: 'create-database';
  readonly name: Name;
  readonly ifNotExists: boolean;
  readonly comment?: string;
  readonly location?: StringNode;
  readonly managedLocation?: StringNode;
  readonly properties?: PropertyList;
}

export interface CreateTable extends Spanned, TableOptions {
  readonly kind: 'create-table';
  readonly table: QualifiedName;
  readonly ifNotExists: boolean;
  readonly temporary: boolean;
  readonly external: boolean;
  /** Hive 4's CREATE TRANSACTIONAL TABLE. */
  readonly transactional: boolean;
  /** Empty with `like` or `query`, and where the SerDe supplies them. */
  readonly columns: readonly ColumnDefinition[];
  readonly constraints: readonly ConstraintNode[];
  readonly like?: QualifiedName;
  readonly query?: Query;
}

export interface CreateView extends Spanned, Pick<TableOptions, 'comment' | 'partitionedOn' | 'properties'> {
  readonly kind: 'create-view';
  readonly view: QualifiedName;
  readonly ifNotExists: boolean;
  readonly orReplace: boolean;
  readonly columns?: readonly { readonly name: Name; readonly comment?: string }[];
  readonly query: Query;
}

export interface CreateMaterializedView extends Spanned, TableOptions {
  readonly kind: 'create-materialized-view';
  readonly view: QualifiedName;
  readonly ifNotExists: boolean;
  /** False after DISABLE REWRITE. */
  readonly rewrite: boolean;
  readonly query: Query;
}

export interface CreateIndex extends Spanned, TableOptions {
  readonly kind: 'create-index';
  readonly name: Name;
  readonly table: QualifiedName;
  readonly columns: readonly Name[];
  /** `COMPACT`, `BITMAP` or a class name, as written. */
  readonly handler: string;
  readonly deferredRebuild: boolean;
  readonly indexProperties?: PropertyList;
  readonly inTable?: QualifiedName;
}

/** Hive has only CREATE TEMPORARY MACRO; the other forms are Skep's own. */
export type CreateUserFunction = Spanned & {
  readonly name: QualifiedName;
  readonly temporary: boolean;
  readonly orReplace: boolean;
  readonly parameters: readonly ColumnDefinition[];
} & (
    | { readonly kind: 'create-macro'; readonly body: ExpressionNode }
    | { readonly kind: 'create-javascript-function'; readonly returns: HiveType; readonly body: StringNode }
  );

export interface CreateFunction extends Spanned {
  readonly kind: 'create-function';
  readonly name: QualifiedName;
  readonly temporary: boolean;
  readonly className: string;
  readonly resources: readonly { readonly type: ResourceType; readonly path: string }[];
}

export type ResourceType = 'jar' | 'file' | 'archive';
