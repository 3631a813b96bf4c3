import type { Deletion } from '../../hdfs/deletions.ts';
import { trashingFor } from '../../hdfs/trash.ts';
import type { Database, Partition, Table } from '../../metastore/model.ts';
import type { StatementContext } from '../context.ts';

/** All that dropping needs, so that a restore can drop what is in its way without being a statement. */
export type DropContext = Pick<StatementContext, 'hdfs' | 'metastore' | 'report'>;

export interface TableDefinition {
  readonly table: Table;
  /** Those whose files went. */
  readonly partitions: readonly Partition[];
}

/** The definitions that go to the trash with files. They are stored as they are typed here. */
export interface Dropped {
  /** `rows`: the table or partition stayed, and a statement wrote over its files. `columns`: all files were rewritten for other columns. */
  readonly scope: 'database' | 'table' | 'partitions' | 'rows' | 'columns';
  readonly database: Database;
  /** One, unless the scope is a database. */
  readonly tables: readonly TableDefinition[];
}

/** Runs `remove`, and keeps the definitions with the files that it trashes. */
export function trashingWith(dropped: Dropped, { hdfs }: DropContext, remove: () => void): void {
  trashingFor(hdfs, { dropped, emptied: dropped.scope === 'rows' }, remove);
}

export function droppedFrom(
  table: Table,
  scope: Exclude<Dropped['scope'], 'database'>,
  partitions: readonly Partition[],
  { metastore }: DropContext,
): Dropped {
  return { scope, database: metastore.findDatabase(table.database)!, tables: [{ table, partitions }] };
}

export function droppedIn({ items }: Deletion): Dropped[] {
  return items.flatMap(({ dropped }) => (dropped as Dropped | undefined) ?? []);
}
