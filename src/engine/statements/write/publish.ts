import { discardRows } from '../drop.ts';
import { readingOf } from '../../execution/scan/table-files.ts';
import { folderForNewFiles } from '../../execution/scan/transactional-folder.ts';
import { isHiddenName } from '../../hdfs/path.ts';
import { type Partition, qualifiedName, type Storage, type Table } from '../../metastore/model.ts';
import { partitionName } from '../../metastore/partition-name.ts';
import { counted } from '../../types/wording.ts';
import type { StatementContext } from '../context.ts';
import { addPartition } from '../partitions.ts';
import { recordWrite } from '../statistics.ts';
import { stamped } from '../table-files.ts';
import type { Destination, StagedFolder } from './table-writer.ts';

function clear(
  location: string,
  table: Table,
  partition: Partition | undefined,
  context: StatementContext,
): void {
  if (!context.hdfs.stat(location)) return;
  const paths = context.hdfs.list(location).flatMap(({ name, path }) => (isHiddenName(name) ? [] : path));
  discardRows(paths, table, partition, context);
}

/** An overwritten partition takes the table's present format. As in Hive, it keeps its location and its own columns. */
function renewed(partition: Partition, table: Table, context: StatementContext): Partition {
  const { location, columns } = partition.storage;
  return {
    ...partition,
    storage: { ...table.storage, location, columns },
    properties: stamped(partition.properties, context),
  };
}

/** ALTER TABLE without CASCADE leaves a partition its old columns. Only ORC and Avro are read by the table's. */
function reportOldColumns(partition: Partition, table: Table, context: StatementContext): void {
  if (partition.storage.columns.length >= table.storage.columns.length) return;
  const unread = table.storage.columns.slice(
    readingOf(table, partition.storage, context).layout.columns.length,
  );
  if (unread.length === 0) return;
  context.report({ kind: 'partition-has-old-columns', columns: unread.map(({ name }) => name) });
}

function prepareStorage(
  { values }: StagedFolder,
  { table, overwrite }: Destination,
  context: StatementContext,
): Storage {
  if (values.length === 0) return table.storage;
  const partition = context.metastore.findPartition(table, values);
  if (!partition) return addPartition(table, values, context).storage;
  const present = overwrite ? renewed(partition, table, context) : partition;
  if (overwrite) context.metastore.putPartition(table, present);
  reportOldColumns(present, table, context);
  return present.storage;
}

/** Puts new files in their table. OVERWRITE empties only the partitions that got new ones. */
export async function publish(
  folders: readonly StagedFolder[],
  destination: Destination,
  context: StatementContext,
): Promise<void> {
  const { table, overwrite } = destination;
  for (const staged of folders) {
    const findPartition = (): Partition | undefined =>
      staged.values.length > 0 ? context.metastore.findPartition(table, staged.values) : undefined;
    // The old files are in the format that the partition had before it was renewed.
    const before = findPartition();
    const storage = prepareStorage(staged, destination, context);
    if (overwrite) clear(storage.location, table, before ?? findPartition(), context);
    const { fileCount: numFiles, rowCount: numRows } = staged.folder;
    const totalSize = await staged.folder.placeAt(folderForNewFiles(table, storage, context.hdfs));
    recordWrite(destination, staged.values, { numFiles, numRows, totalSize }, context);
  }
  const rows = folders.reduce((sum, { folder }) => sum + folder.rowCount, 0);
  const files = folders.reduce((sum, { folder }) => sum + folder.fileCount, 0);
  const partitions =
    folders.length === 1
      ? `partition ${partitionName(table.partitionColumns, folders[0]!.values)}`
      : counted(folders.length, 'partition');
  const where = table.partitionColumns.length > 0 ? `, ${partitions}` : '';
  context.log(
    `Loading data to table ${qualifiedName(table)}${where}: ${counted(rows, 'row')} in ${counted(files, 'file')}`,
  );
}
