import type { Table } from '../metastore/model.ts';
import { unregisteredFolders } from '../metastore/partition-folders.ts';
import { partitionName, type PartitionValues } from '../metastore/partition-name.ts';
import { explainStrayFolders } from '../notes/statements/tables.ts';
import type { Repair } from '../syntax/tree/statement.ts';
import { runFix } from '../types/error.ts';
import type { StatementContext } from './context.ts';
import { ddlError } from './errors.ts';
import { requireTable } from './lookup.ts';
import { addPartition } from './partitions.ts';
import { lines, type Rows } from './rows.ts';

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

function reportStrays(paths: readonly string[], table: Table, { settings, report }: StatementContext): void {
  if (settings.text('hive.msck.path.validation').toLowerCase() !== 'throw')
    return report({ kind: 'stray-folders', table, paths });
  throw ddlError(`MSCK finds a path that is not a partition: ${paths[0]}`, {
    explanation: explainStrayFolders(table, paths),
    fix: runFix('SET hive.msck.path.validation=skip', 'Let MSCK pass over them'),
  });
}
