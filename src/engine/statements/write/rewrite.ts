import { scanFiles } from '../../execution/scan/scan.ts';
import { listFiles } from '../../execution/scan/table-files.ts';
import type { Replacements, RowChanges } from '../../execution/write/row-changes.ts';
import { encodingOf, StagedFile } from '../../execution/write/staged-file.ts';
import { qualifiedPath } from '../../hdfs/path.ts';
import type { Table } from '../../metastore/model.ts';
import type { StatementContext } from '../context.ts';
import { constraintCheck } from './constraints.ts';
import { scanOfStoredColumns } from './stored-columns.ts';

/**
 * Writes each file that has a changed row anew, under its old name and with its rows in their old order. Hive adds
 * delta files instead, since HDFS cannot replace several files in one step; Skep's commit can. Gives the number of files.
 */
export async function rewriteFiles(
  table: Table,
  changesByFile: ReadonlyMap<string, RowChanges>,
  replacements: Replacements,
  context: StatementContext,
): Promise<number> {
  const scan = scanOfStoredColumns(table);
  const check = constraintCheck(table, context);
  let count = 0;
  for (const file of listFiles(scan, context)) {
    const { path } = file.status;
    const changes = changesByFile.get(qualifiedPath(path));
    if (!changes?.count) continue;
    context.hdfs.checkDisposable(path);
    const storage = { ...file.reading.storage, columns: table.storage.columns };
    const staged = new StagedFile(
      await encodingOf(storage, table.properties, context),
      context.transaction.staging,
    );
    let start = 0;
    for await (const batch of scanFiles(scan, [file], context)) {
      const { rows, updated } = changes.apply(batch, start, replacements);
      start += batch.length;
      if (updated.length > 0) check(updated);
      for (const part of rows.split(context.host.batchSize)) {
        await staged.write(part);
        await context.checkpoint();
      }
    }
    await context.hdfs.putContent(path, await staged.close(), { overwrite: true });
    count++;
  }
  return count;
}
