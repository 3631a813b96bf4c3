import { scanFiles } from '../../execution/scan/scan.ts';
import { readingOf } from '../../execution/scan/table-files.ts';
import type { FileStatus } from '../../hdfs/volume.ts';
import type { Table } from '../../metastore/model.ts';
import { columnsOf } from '../../plan/plan.ts';
import type { Load } from '../../syntax/tree/write.ts';
import type { StatementContext } from '../context.ts';
import { enumerate } from '../errors.ts';
import { leadingValues } from '../write/partitioning.ts';
import { publish } from '../write/publish.ts';
import { scanOfStoredColumns } from '../write/stored-columns.ts';
import { TableWriter } from '../write/table-writer.ts';

/** Hive 3 turns a LOAD that leaves partition columns without a value into an INSERT of the files' rows. */
export async function loadRows(
  statement: Load,
  files: readonly FileStatus[],
  table: Table,
  context: StatementContext,
): Promise<void> {
  const fixed = leadingValues(statement.partition!, table, context);
  const dynamic = table.partitionColumns.slice(fixed.length);
  const storage = { ...table.storage, columns: [...table.storage.columns, ...dynamic] };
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
  context.note({
    cause: 'load-as-insert',
    message: `The PARTITION clause has no value for ${enumerate(dynamic.map(({ name }) => name))}, so the rows were read and inserted, each by its last fields. The files stay where they were.`,
  });
}
