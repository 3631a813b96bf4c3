import { scanFiles } from '../../execution/scan/scan.ts';
import { readingOf } from '../../execution/scan/table-files.ts';
import type { FileStatus } from '../../hdfs/volume.ts';
import type { Storage, Table } from '../../metastore/model.ts';
import { columnsOf } from '../../plan/plan.ts';
import type { Load } from '../../syntax/tree/write.ts';
import type { StatementContext } from '../context.ts';
import { leadingValues } from '../write/partitioning.ts';
import { publish } from '../write/publish.ts';
import { scanOfStoredColumns } from '../write/stored-columns.ts';
import { TableWriter } from '../write/table-writer.ts';

/** Hive trusts files to be a table's buckets if they are named so: `000000_0`, `000001_0`, each at most once. */
export function needsBucketing(files: readonly FileStatus[], { buckets }: Storage): boolean {
  if (!buckets) return false;
  const numbers = files.map(({ name }) => Number(/^(\d+)_\d+/.exec(name)?.[1]));
  return !numbers.every((number) => number < buckets.count) || new Set(numbers).size < numbers.length;
}

/** Hive 3 turns a LOAD into an INSERT of the files' rows where they must be converted, or dealt into partitions or buckets. */
export async function loadRows(
  statement: Load,
  files: readonly FileStatus[],
  table: Table,
  context: StatementContext,
): Promise<void> {
  const fixed = statement.partition ? leadingValues(statement.partition, table, context) : [];
  const dynamic = table.partitionColumns.slice(fixed.length);
  const { inputFormat, serde } = statement.format ?? table.storage;
  const storage = { ...table.storage, inputFormat, serde, columns: [...table.storage.columns, ...dynamic] };
  const unpartitioned = { ...table, storage, partitionColumns: [] };
  const reading = readingOf(unpartitioned, storage, context);
  const scan = scanOfStoredColumns(unpartitioned);
  const batches = scanFiles(
    scan,
    files.map((status) => ({ status, reading })),
    context,
  );

  const columns = columnsOf(scan);
  const destination = { table, fixed, overwrite: statement.overwrite };
  await publish(
    await new TableWriter(destination, { batches, columns, values: columns }, context).stage(),
    destination,
    context,
  );
  context.report({
    kind: 'load-as-insert',
    table,
    dynamicColumns: dynamic.map(({ name }) => name),
    hasInputFormat: statement.format !== undefined,
  });
}
