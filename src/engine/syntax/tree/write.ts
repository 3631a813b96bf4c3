import type { Name, QualifiedName, Spanned } from './name.ts';
import type { ExpressionNode, Query, Source, StringNode } from './query.ts';
import type { RowFormatNode } from './row-format.ts';
import type { FileFormatNode, PartitionSpec } from './table.ts';

export type WriteStatement = Insert | Update | Delete | Merge | Load | Export | Import;

/** Several branches make a multi-insert. The shared FROM and WITH are part of each branch's query. */
export interface Insert extends Spanned {
  readonly kind: 'insert';
  readonly branches: readonly InsertBranch[];
}

interface InsertBranch extends Spanned {
  readonly target: TableTarget | DirectoryTarget;
  readonly query: Query;
}

export interface TableTarget extends Spanned {
  readonly kind: 'table';
  readonly table: QualifiedName;
  readonly overwrite: boolean;
  readonly partition?: PartitionSpec;
  readonly ifNotExists: boolean;
  readonly columns?: readonly Name[];
}

export interface DirectoryTarget extends Spanned {
  readonly kind: 'directory';
  readonly local: boolean;
  readonly path: StringNode;
  readonly rowFormat?: RowFormatNode;
  readonly fileFormat?: FileFormatNode;
}

export interface ColumnAssignment {
  readonly column: Name;
  readonly value: ExpressionNode;
}

export interface Update extends Spanned {
  readonly kind: 'update';
  readonly table: QualifiedName;
  readonly alias?: Name;
  readonly assignments: readonly ColumnAssignment[];
  readonly where?: ExpressionNode;
}

export interface Delete extends Spanned {
  readonly kind: 'delete';
  readonly table: QualifiedName;
  readonly alias?: Name;
  readonly where?: ExpressionNode;
}

export interface Merge extends Spanned {
  readonly kind: 'merge';
  readonly table: QualifiedName;
  readonly alias?: Name;
  readonly source: Source;
  readonly on: ExpressionNode;
  readonly clauses: readonly MergeClause[];
}

/** `update` and `delete` are WHEN MATCHED; `insert` is WHEN NOT MATCHED. */
export type MergeClause = Spanned & { readonly condition?: ExpressionNode } & (
    | { readonly kind: 'update'; readonly assignments: readonly ColumnAssignment[] }
    | { readonly kind: 'delete' }
    | {
        readonly kind: 'insert';
        readonly columns?: readonly Name[];
        readonly values: readonly ExpressionNode[];
      }
  );

export interface Load extends Spanned {
  readonly kind: 'load';
  /** How to read the files, if not as the table's own. */
  readonly format?: { readonly inputFormat: string; readonly serde: string };
  readonly local: boolean;
  readonly path: StringNode;
  readonly overwrite: boolean;
  readonly table: QualifiedName;
  readonly partition?: PartitionSpec;
}

export interface Export extends Spanned {
  readonly kind: 'export';
  readonly table: QualifiedName;
  readonly partition?: PartitionSpec;
  readonly path: StringNode;
}

export interface Import extends Spanned {
  readonly kind: 'import';
  readonly external: boolean;
  readonly table?: QualifiedName;
  readonly partition?: PartitionSpec;
  readonly path: StringNode;
  readonly location?: StringNode;
}
