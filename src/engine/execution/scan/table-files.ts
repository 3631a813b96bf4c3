import { readingLayout } from '../../formats/layout.ts';
import { serdeKindOf } from '../../formats/registry.ts';
import { isHiddenName, qualifiedPath } from '../../hdfs/path.ts';
import { type Storage, type Table, withTableSerdeProperties } from '../../metastore/model.ts';
import { TIME_ZONE } from '../../metastore/setting-definitions.ts';
import type { Scan } from '../../plan/plan.ts';
import { executionError } from '../../types/error.ts';
import { fieldsInZone, holdsInstant } from '../../types/instant.ts';
import { type Field, typeName } from '../../types/type.ts';
import type { ScanContext } from './context.ts';
import { prunePartitions } from './partitions.ts';
import type { Reading, TableFile } from './reading.ts';
import {
  readsTransactions,
  type TransactionalFolder,
  transactionalFolderOf,
} from './transactional-folder.ts';

const RECURSIVE = 'mapreduce.input.fileinputformat.input.dir.recursive';
const IGNORE_SUBFOLDERS = 'mapreduce.input.fileinputformat.input.dir.nonrecursive.ignore.subdirs';

/**
 * A partition keeps the columns that it was made with, but Hive looks for the table's in files that name theirs.
 * Of Parquet it then takes only as many as the partition has.
 */
function columnsInFiles(storage: Storage, tableColumns: readonly Field[]): readonly Field[] {
  const serde = serdeKindOf(storage.serde);
  if (serde === 'parquet') return tableColumns.slice(0, storage.columns.length);
  return serde === 'orc' || serde === 'avro' ? tableColumns : storage.columns;
}

export function readingOf(
  table: Table,
  storage: Storage,
  { setting }: Pick<ScanContext, 'setting'>,
): Reading {
  const zone = setting(TIME_ZONE);
  const columns = fieldsInZone(table.storage.columns, zone);
  const layout = readingLayout(
    {
      ...withTableSerdeProperties(storage, table),
      columns: fieldsInZone(columnsInFiles(storage, table.storage.columns), zone),
    },
    table.properties,
    setting,
  );
  // Text without a zone becomes another instant in each zone, so only such columns are cached by zone.
  const schemas = [layout.columns, columns].map((fields) =>
    fields.map(({ name, type }) => `${name} ${typeName(type)}${holdsInstant(type) ? ` in ${zone}` : ''}`),
  );
  const key = JSON.stringify([storage.serde, storage.inputFormat, schemas, [...layout.properties]]);
  return { storage, layout, columns, key };
}

type ListedFile = Pick<TableFile, 'status' | 'transactional'>;

function filesWithRows(folder: TransactionalFolder): ListedFile[] {
  return folder.segments
    .filter(({ kind }) => kind !== 'delete_delta')
    .flatMap((segment) => segment.files.map((status) => ({ status, transactional: { folder, segment } })));
}

function filesAt(
  location: string,
  mayBeTransactional: boolean,
  context: Pick<ScanContext, 'hdfs' | 'setting'>,
): ListedFile[] {
  const status = context.hdfs.stat(location);
  if (status?.kind !== 'directory') return status ? [{ status }] : [];
  const entries = context.hdfs.list(location);
  const folder = mayBeTransactional && transactionalFolderOf(location, entries, context.hdfs);
  if (folder) return filesWithRows(folder);
  return entries.flatMap((child) => {
    if (isHiddenName(child.name)) return [];
    if (child.kind === 'file') return [{ status: child }];
    const has = (key: string, value: string): boolean => context.setting(key)?.toLowerCase() === value;
    if (has(RECURSIVE, 'true') || has('hive.execution.engine', 'tez'))
      return filesAt(child.path, mayBeTransactional, context);
    if (has(IGNORE_SUBFOLDERS, 'true')) return [];
    throw executionError(`java.io.IOException: Not a file: ${qualifiedPath(child.path)}`, {
      explanation: `A table's rows are the files in its folder, and ${location} also holds the folder ${child.name}. Move that folder away, declare the table PARTITIONED BY, or let Hive read subfolders.`,
      fix: { kind: 'run', label: 'Read subfolders too', script: `SET ${RECURSIVE}=true;` },
    });
  });
}

/** The files that a scan reads, in order. */
export function listFiles(
  scan: Pick<Scan, 'table' | 'partitionFilter' | 'partitionColumns'>,
  context: Pick<ScanContext, 'hdfs' | 'setting' | 'partitions'>,
): TableFile[] {
  const { table } = scan;
  const partitions =
    table.partitionColumns.length > 0 ? prunePartitions(scan, context.partitions(table)) : [undefined];
  return partitions.flatMap((partition) => {
    const { storage } = partition ?? table;
    const reading = readingOf(table, storage, context);
    const files = filesAt(storage.location, readsTransactions(table, storage), context);
    return files.map((file) => ({ ...file, partition, reading }));
  });
}
