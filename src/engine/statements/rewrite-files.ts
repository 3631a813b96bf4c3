import { fileKindOf } from '../formats/registry.ts';
import { isTransactional, type Storage, type Table } from '../metastore/model.ts';
import type { Name } from '../syntax/tree/name.ts';
import type { PartitionSpec } from '../syntax/tree/table.ts';
import { semanticError } from '../types/error.ts';
import type { StatementContext } from './context.ts';
import { requireColumn } from './lookup.ts';
import { folderAsTable, selectFrom } from './internal-query.ts';
import { requirePartitions } from './partition-spec.ts';
import { quoteName } from '../syntax/quote.ts';
import { dataFiles } from './table-files.ts';
import { writeQueryInto } from './write/insert.ts';

/** ALTER TABLE ... CONCATENATE makes one file of many small ones. */
export async function concatenate(
  table: Table,
  spec: PartitionSpec | undefined,
  context: StatementContext,
): Promise<void> {
  const isPartitioned = table.partitionColumns.length > 0;
  if (isPartitioned && !spec)
    throw semanticError(`source table ${table.name} is partitioned but no partition desc found.`);
  if (table.kind !== 'managed')
    throw semanticError('Concatenate/Merge can only be performed on managed tables', { code: 30034 });
  for (const { storage } of spec ? requirePartitions(spec, table, context) : [table]) {
    if (!['orc', 'rcfile'].includes(fileKindOf(storage.inputFormat))) {
      throw semanticError('Only RCFile and ORCFile Formats are supported right now.', { code: 30030 });
    }
    if (storage.buckets && !isTransactional(table)) {
      throw semanticError('Concatenate/Merge can not be performed on bucketed tables', { code: 30031 });
    }
    if (dataFiles(storage.location, context.hdfs).length > 1) await rewrite(table, storage, [], context);
  }
}

/** TRUNCATE TABLE ... COLUMNS makes those columns NULL. */
export async function truncateColumns(
  table: Table,
  storage: Storage,
  names: readonly Name[],
  context: StatementContext,
): Promise<void> {
  if (fileKindOf(storage.inputFormat) !== 'rcfile') {
    throw semanticError('Only RCFileFormat supports column truncation.', { code: 10237 });
  }
  const emptied = names.map((name) => requireColumn(name, storage.columns).name);
  if (storage.buckets?.columns.some((name) => emptied.includes(name))) {
    throw semanticError('A column on which a partition/table is bucketed cannot be truncated.', {
      code: 10239,
    });
  }
  if (table.skew?.asDirectories && table.skew.columns.some((name) => emptied.includes(name))) {
    throw semanticError('A column on which a partition/table is list bucketed cannot be truncated.', {
      code: 10240,
    });
  }
  await rewrite(table, storage, emptied, context);
}

async function rewrite(
  table: Table,
  storage: Storage,
  emptied: readonly string[],
  context: StatementContext,
): Promise<void> {
  const folder = folderAsTable(table, storage);
  const items = storage.columns.map(({ name }) => (emptied.includes(name) ? 'NULL' : quoteName(name)));
  await writeQueryInto(folder, selectFrom(folder, items, context), context);
}
