import { isHiddenName } from '../hdfs/path.ts';
import type { Table } from '../metastore/model.ts';
import { parsePartitionFolder, partitionName, type PartitionValues } from '../metastore/partition-name.ts';
import type { Repair } from '../syntax/tree/statement.ts';
import { enumerate } from '../types/wording.ts';
import type { StatementContext } from './context.ts';
import { ddlError, runFix } from './errors.ts';
import { requireTable } from './lookup.ts';
import { addPartition } from './partitions.ts';
import { lines, type Rows } from './rows.ts';

interface PartitionFolder {
  readonly values: PartitionValues;
  readonly path: string;
}

/** MSCK compares a table's folders with its partitions, and with REPAIR makes the partitions follow. */
export function runRepair(statement: Repair, context: StatementContext): Rows {
  const { hdfs, metastore } = context;
  const table = requireTable(statement.table, context);
  if (table.kind === 'view' || table.partitionColumns.length === 0) return lines('result', []);
  const label = ({ values }: { values: PartitionValues }): string =>
    `${table.name}:${partitionName(table.partitionColumns, values)}`;
  const partitions = metastore.partitions(table);
  const strays: string[] = [];
  const unknown = unregisteredFolders(table, context, strays);
  if (strays.length > 0) reportStrays(strays, table, context);
  const missing = partitions.filter(({ storage }) => !hdfs.stat(storage.location));
  const report = [
    ...(unknown.length > 0 ? [`Partitions not in metastore:\t${unknown.map(label).join('\t')}`] : []),
    ...(missing.length > 0 ? [`Partitions missing from filesystem:\t${missing.map(label).join('\t')}`] : []),
  ];
  for (const folder of statement.repair && statement.mode !== 'drop' ? unknown : []) {
    addPartition(table, folder.values, context, folder.path);
    report.push(`Repair: Added partition to metastore ${label(folder)}`);
  }
  for (const partition of statement.repair && statement.mode !== 'add' ? missing : []) {
    metastore.deletePartition(table, partition);
    report.push(`Repair: Dropped partition from metastore ${label(partition)}`);
  }
  return lines('result', report);
}

/** The folders that are named like partitions and are none. Paths that are not so named are added to `strays`. */
export function unregisteredFolders(
  table: Table,
  { hdfs, metastore }: StatementContext,
  strays: string[] = [],
): PartitionFolder[] {
  const { location } = table.storage;
  let folders: PartitionFolder[] = hdfs.stat(location) ? [{ values: [], path: location }] : [];
  for (const { name: column } of table.partitionColumns) {
    folders = folders.flatMap(({ values, path: parent }) =>
      hdfs.list(parent).flatMap(({ name, path, kind }) => {
        const parsed = kind === 'directory' ? parsePartitionFolder(name) : undefined;
        if (parsed?.column === column) return [{ values: [...values, parsed.value], path }];
        if (!isHiddenName(name)) strays.push(path);
        return [];
      }),
    );
  }
  const known = new Set(metastore.partitions(table).map(({ storage }) => storage.location));
  return folders.filter(({ values, path }) => !known.has(path) && !metastore.findPartition(table, values));
}

function reportStrays(paths: readonly string[], table: Table, { settings, note }: StatementContext): void {
  const shape = table.partitionColumns.map(({ name }) => `${name}=VALUE`).join('/');
  const message = `A partition's files lie in a folder named ${shape}, and ${enumerate(paths)} ${paths.length === 1 ? 'does' : 'do'} not fit. Rename or move, or use ALTER TABLE ... ADD PARTITION ... LOCATION.`;
  if (settings.text('hive.msck.path.validation').toLowerCase() !== 'throw')
    return note({ cause: 'stray-folder', message });
  throw ddlError(`MSCK finds a path that is not a partition: ${paths[0]}`, {
    explanation: message,
    fix: runFix('SET hive.msck.path.validation=skip', 'Let MSCK pass over them'),
  });
}
