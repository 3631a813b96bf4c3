import { isWithin } from '../hdfs/path.ts';
import { type Partition, qualifiedName, type Table } from '../metastore/model.ts';
import type { DropTable } from '../syntax/tree/drop.ts';
import type { StatementContext } from './context.ts';
import { ddlError } from './errors.ts';
import { findTable, ignoresMissing, tableNotFound } from './lookup.ts';
import { dataFiles, defaultTableLocation, discard, ownsFiles, storagesOf } from './table-files.ts';
import { keepDefinition } from './trash/definitions.ts';
import { type DropContext, droppedFrom, trashingWith } from './trash/dropped.ts';

type CatalogObject = DropTable['object'];

export function objectOf({ kind }: Table): CatalogObject {
  return kind === 'managed' || kind === 'external' ? 'table' : kind;
}

/** `MATERIALIZED VIEW` */
export function keywordOf(object: CatalogObject): string {
  return object.replace('-', ' ').toUpperCase();
}

export function runDropTable(statement: DropTable, context: StatementContext): void {
  const table = findTable(statement.table, context);
  if (!table) {
    const error = tableNotFound(statement.table, context);
    if (!ignoresMissing(statement.ifExists, context)) throw error;
    if (statement.ifExists) return;
    return context.report({ kind: 'nothing-to-drop', name: statement.table.name.text, error });
  }
  const object = objectOf(table);
  if (object !== statement.object) {
    if (statement.ifExists) return;
    const noun = object === 'table' ? 'base table' : keywordOf(object).toLowerCase();
    throw ddlError(`Cannot drop a ${noun} with DROP ${keywordOf(statement.object)}`, {
      span: statement.table.span,
      explanation: `Use DROP ${keywordOf(object)}.`,
    });
  }
  const fileCount = hasOwnLocation(table, context)
    ? dataFiles(table.storage.location, context.hdfs).length
    : 0;
  dropTable(table, context, statement.purge);
  if (fileCount === 0 || !context.hdfs.events.some(({ kind }) => kind === 'trashed')) return;
  context.report({ kind: 'drop-removed-files', table, files: fileCount });
}

/** Forgets a table and removes the files that it owns. The trash keeps its definition with them. */
export function dropTable(table: Table, context: DropContext, purge = false): void {
  if (!ownsFiles(table) && !table.temporary && !purge) keepDefinition(table, context);
  const dropped = droppedFrom(table, 'table', context.metastore.partitions(table), context);
  trashingWith(dropped, context, () => removeTable(table, context, purge));
}

/** Like `dropTable`, for a caller that tells the trash itself what was dropped. */
export function removeTable(table: Table, context: DropContext, purge = false): void {
  if (ownsFiles(table)) {
    const home = table.storage.location;
    const elsewhere = storagesOf(table, context)
      .map(({ location }) => location)
      .filter((location) => !isWithin(location, home));
    for (const location of [home, ...elsewhere]) discard(location, table, context, purge);
  }
  context.metastore.deleteTable(table);
  redirectForeignKeys(table, undefined, context);
}

export function dropPartitionsOf(
  table: Table,
  partitions: readonly Partition[],
  context: DropContext,
  purge = false,
): void {
  trashingWith(droppedFrom(table, 'partitions', partitions, context), context, () => {
    for (const partition of partitions) {
      context.metastore.deletePartition(table, partition);
      if (ownsFiles(table)) discard(partition.storage.location, table, context, purge);
    }
  });
}

/** Removes the files that a statement writes over. The trash keeps with them what they were the rows of. */
export function discardRows(
  paths: readonly string[],
  table: Table,
  partition: Partition | undefined,
  context: DropContext,
): void {
  trashingWith(droppedFrom(table, 'rows', partition ? [partition] : [], context), context, () => {
    for (const path of paths) discard(path, table, context);
  });
}

/** Points the foreign keys that refer to `parent` at its new name, or drops them. */
export function redirectForeignKeys(parent: Table, to: string | undefined, { metastore }: DropContext): void {
  if (parent.temporary || !parent.constraints) return;
  const from = qualifiedName(parent);
  for (const table of metastore.allTables()) {
    if (!table.constraints?.some((key) => key.kind === 'foreign-key' && key.parent === from)) continue;
    const constraints = table.constraints.flatMap((key) => {
      if (key.kind !== 'foreign-key' || key.parent !== from) return [key];
      return to ? [{ ...key, parent: to }] : [];
    });
    metastore.putTable({ ...table, constraints });
  }
}

/** People give a table a LOCATION of their own, leave out EXTERNAL, and expect the files to outlive it. */
function hasOwnLocation({ kind, database, name, storage }: Table, context: StatementContext): boolean {
  const home = context.metastore.findDatabase(database);
  return (
    kind === 'managed' &&
    home !== undefined &&
    storage.location !== defaultTableLocation(home, { name }, context)
  );
}
