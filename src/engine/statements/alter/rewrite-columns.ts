import type { TableFile } from '../../execution/scan/reading.ts';
import { listFiles } from '../../execution/scan/table-files.ts';
import { markTrashedSince } from '../../hdfs/trash.ts';
import type { Table } from '../../metastore/model.ts';
import type { RewriteColumns } from '../../syntax/tree/alter.ts';
import { runFix } from '../../types/error.ts';
import { sameType, typeName } from '../../types/type.ts';
import { counted, enumerate } from '../../types/wording.ts';
import type { StatementContext } from '../context.ts';
import { checkColumns, fieldOf, withSerdeColumns } from '../create/columns.ts';
import { ddlError } from '../errors.ts';
import { constraintCheck } from '../write/constraints.ts';
import { droppedFrom } from '../trash/dropped.ts';
import { ChangedValues } from './changed-values.ts';
import { VALUES_WOULD_CHANGE } from './column-matching.ts';
import { followRename, indexOf, withoutLostColumns } from './columns.ts';
import { flattenTransactionalFolders } from '../write/rewrite.ts';
import { type ColumnChange, FileRewrite } from './file-rewrite.ts';

/**
 * Hive's ALTER TABLE changes only the description, so a renamed ORC column turns NULL and the fields of a text file
 * slip. REWRITE COLUMNS is Skep's own, for the Edit form: the values follow their columns, in one commit.
 */
export async function rewriteColumns(
  table: Table,
  action: RewriteColumns,
  context: StatementContext,
): Promise<Table> {
  const sources = sourcesOf(table, action);
  const changed = await describedAnew(table, action, sources, context);
  const changes = changed.storage.columns.map((field, at): ColumnChange => ({ field, source: sources[at] }));
  checkBucketTypes(table, changes);
  await flattenTransactionalFolders(table, context);
  const rewrites = distinctFiles(table, context).map(
    (file) => new FileRewrite(table, file, changes, context),
  );
  await checkNewTypes(table, changed, changes, rewrites, action, context);
  const { hdfs, metastore } = context;
  const isFlattened = hdfs.events.some(({ kind }) => kind === 'trashed');
  let count = 0;
  for (const rewrite of rewrites) if (await rewrite.run()) count++;
  // The old files fit only the old columns. If they are the whole table, the trash restores the two together.
  if (count === rewrites.length && !isFlattened) {
    const dropped = droppedFrom(table, 'columns', metastore.partitions(table), context);
    markTrashedSince(0, hdfs, { dropped, emptied: true });
  }
  for (const partition of context.metastore.partitions(table)) {
    const { columns, buckets } = changed.storage;
    context.metastore.putPartition(table, {
      ...partition,
      storage: { ...partition.storage, columns, buckets: partition.storage.buckets && buckets },
      columnStatistics: undefined,
    });
  }
  context.log(`Rewrote ${counted(count, 'file')} of ${table.name}`);
  return changed;
}

/** Where each new column is among the old. No old one may go unmentioned, since another tab may just have added it. */
function sourcesOf(
  { name, storage }: Table,
  { columns, dropped = [] }: RewriteColumns,
): (number | undefined)[] {
  const sources = columns.map(({ source }) => source && indexOf(source, storage.columns));
  const mentioned = [...sources, ...dropped.map((column) => indexOf(column, storage.columns))];
  const unclear = storage.columns.filter((_, at) => {
    const first = mentioned.indexOf(at);
    return first < 0 || mentioned.includes(at, first + 1);
  });
  if (unclear.length === 0) return sources;
  throw ddlError(`Each column of ${name} must be named once, after FROM or in DROP`, {
    explanation: `That is not so for ${enumerate(unclear.map((column) => column.name))}. Nothing was changed.`,
  });
}

async function describedAnew(
  table: Table,
  action: RewriteColumns,
  sources: readonly (number | undefined)[],
  context: StatementContext,
): Promise<Table> {
  const { storage } = table;
  const keys = [...table.properties.keys(), ...storage.serdeProperties.keys()];
  const schemaKey = keys.find((key) => /^avro\.schema\.(literal|url)$/.test(key));
  if (schemaKey)
    throw ddlError(`The columns of ${table.name} come from ${schemaKey}`, {
      explanation: 'Change that schema.',
    });
  const columns = action.columns.map(({ column }) => fieldOf(column));
  checkColumns(columns, table.partitionColumns);
  const kept = storage.columns.filter((_, at) => sources.includes(at));
  const renames = columns.flatMap(({ name }, at) => {
    const from = storage.columns[sources[at] ?? -1]?.name;
    return from === undefined || from === name ? [] : { from, interim: `__renamed_${at}`, name };
  });
  let changed = withoutLostColumns({ ...table, storage: { ...storage, columns: kept } });
  // Two columns may swap names, so each gets an interim name first.
  for (const { from, interim } of renames) changed = followRename(changed, from, interim);
  for (const { interim, name } of renames) changed = followRename(changed, interim, name);
  return withSerdeColumns(
    {
      ...changed,
      storage: { ...changed.storage, columns, declaredTypes: undefined },
      columnStatistics: undefined,
    },
    context,
  );
}

function retypedOf({ storage }: Table, changes: readonly ColumnChange[]): Required<ColumnChange>[] {
  return changes.flatMap(({ field, source }) =>
    source === undefined || sameType(storage.columns[source]!.type, field.type) ? [] : { field, source },
  );
}

function checkBucketTypes(table: Table, changes: readonly ColumnChange[]): void {
  const { columns, buckets } = table.storage;
  const retyped = retypedOf(table, changes).map(({ source }) => columns[source]!.name);
  const key = buckets?.columns.find((name) => retyped.includes(name));
  if (key === undefined) return;
  throw ddlError(`${table.name} is bucketed by ${key}, so that column keeps its type`, {
    explanation: 'With another type, rows would lie in the wrong buckets. Insert them into a new table.',
  });
}

/** Two partitions may have one location. */
function distinctFiles(table: Table, context: StatementContext): TableFile[] {
  const files = listFiles({ table, partitionColumns: [] }, context).filter(({ status }) => status.size > 0);
  return [...new Map(files.map((file) => [file.status.path, file])).values()];
}

async function checkNewTypes(
  table: Table,
  changed: Table,
  changes: readonly ColumnChange[],
  rewrites: readonly FileRewrite[],
  { force }: RewriteColumns,
  context: StatementContext,
): Promise<void> {
  const tallies = retypedOf(table, changes).map(({ field, source }) => {
    const old = table.storage.columns[source]!;
    const at = changed.storage.columns.indexOf(field);
    return { field, source, at, values: new ChangedValues(old.type, field.type) };
  });
  if (tallies.length === 0) return;
  const checkConstraints = constraintCheck(changed, context);
  for (const rewrite of rewrites) {
    for await (const { before, after } of rewrite.rows()) {
      for (const { source, at, values } of tallies) values.add(before.column(source), after.column(at));
      if (force) checkConstraints(after);
    }
  }
  const losses = tallies.flatMap(({ field, values: { count, example } }) =>
    count === 0
      ? []
      : `As ${typeName(field.type).toUpperCase()}, ${field.name} cannot keep ${counted(count, 'value')}: ${example}.`,
  );
  if (force || losses.length === 0) return;
  throw ddlError(`Unable to alter table: ${VALUES_WOULD_CHANGE}`, {
    explanation: losses.join(' '),
    fix: runFix(`${context.text}\nFORCE`, 'Change them anyway'),
  });
}
