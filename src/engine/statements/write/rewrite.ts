import type { Batch } from '../../columns/batch.ts';
import type { TableFile } from '../../execution/scan/reading.ts';
import { scanFiles } from '../../execution/scan/scan.ts';
import { listFiles } from '../../execution/scan/table-files.ts';
import { bucketOfFile, type TransactionalFolder } from '../../execution/scan/transactional-folder.ts';
import type { Replacements, RowChanges } from '../../execution/write/row-changes.ts';
import { encodingOf, StagedFile } from '../../execution/write/staged-file.ts';
import { fileKindOf } from '../../formats/registry.ts';
import type { Content } from '../../hdfs/content.ts';
import { isHiddenName, joinPath, qualifiedPath } from '../../hdfs/path.ts';
import type { Table } from '../../metastore/model.ts';
import type { StatementContext } from '../context.ts';
import { discard, freeName } from '../table-files.ts';
import { constraintCheck } from './constraints.ts';
import { scanOfStoredColumns } from './stored-columns.ts';

/** Gives the rows that take the place of some rows of a file, the first of which is row number `start`. */
type Edit = (file: TableFile, rows: Batch, start: number) => Batch | Promise<Batch>;

async function stageCopy(
  table: Table,
  file: TableFile,
  edit: Edit,
  context: StatementContext,
): Promise<Content> {
  context.hdfs.checkDisposable(file.status.path);
  const storage = { ...file.reading.storage, columns: table.storage.columns };
  const staged = new StagedFile(
    await encodingOf(storage, table.properties, context),
    context.transaction.staging,
  );
  let start = 0;
  for await (const batch of scanFiles(scanOfStoredColumns(table), [file], context)) {
    const rows = await edit(file, batch, start);
    start += batch.length;
    for (const part of rows.split(context.host.batchSize)) {
      await staged.write(part);
      await context.checkpoint();
    }
  }
  return staged.close();
}

/**
 * Replaces a folder of real Hive's by plain files of its live rows. No file of it can be rewritten alone, since
 * deletes name rows by numbers that a rewrite would change. The old files go to the trash.
 */
async function flatten(
  table: Table,
  files: readonly TableFile[],
  edit: Edit,
  context: StatementContext,
): Promise<void> {
  const { hdfs } = context;
  const { location } = files[0]!.transactional!.folder;
  const copies: [name: string, content: Content][] = [];
  for (const file of files)
    copies.push([
      `${String(bucketOfFile(file.status)).padStart(6, '0')}_0`,
      await stageCopy(table, file, edit, context),
    ]);
  for (const { name, path } of hdfs.list(location)) if (!isHiddenName(name)) discard(path, table, context);
  for (const [name, content] of copies)
    await hdfs.putContent(joinPath(location, freeName(name, location, hdfs)), content);
}

/** The files of each of real Hive's folders that may have deletes. Two partitions may have one location. */
function byTransactionalFolder(files: readonly TableFile[]): TableFile[][] {
  const folders = new Map<TransactionalFolder, TableFile[]>();
  for (const file of files) {
    const folder = file.transactional?.folder;
    if (!folder || fileKindOf(file.reading.storage.inputFormat) !== 'orc') continue;
    if (!folders.has(folder)) folders.set(folder, []);
    folders.get(folder)!.push(file);
  }
  return [...new Map([...folders].map(([{ location }, own]) => [location, own])).values()];
}

/** Turns the table's folders that real Hive wrote into plain files, and says how many there were. */
export async function flattenTransactionalFolders(table: Table, context: StatementContext): Promise<number> {
  const folders = byTransactionalFolder(listFiles(scanOfStoredColumns(table), context));
  for (const files of folders) await flatten(table, files, (_, rows) => rows, context);
  return folders.length;
}

const nameOf = ({ status }: TableFile): string => qualifiedPath(status.path);

/** Each file once, though two partitions may have one location. */
function filesToRewrite(
  table: Table,
  context: StatementContext,
): { plain: TableFile[]; folders: TableFile[][] } {
  const files = listFiles(scanOfStoredColumns(table), context);
  const plain = new Map(files.filter((file) => !file.transactional).map((file) => [nameOf(file), file]));
  return { plain: [...plain.values()], folders: byTransactionalFolder(files) };
}

/** The INPUT__FILE__NAME of the table's files, in the order in which `rewriteFiles` takes their new values. */
export function rewriteOrder(table: Table, context: StatementContext): string[] {
  const { plain, folders } = filesToRewrite(table, context);
  return [...plain, ...folders.flat()].map(nameOf);
}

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
  const check = constraintCheck(table, context);
  const changesOf = (file: TableFile): RowChanges | undefined => changesByFile.get(nameOf(file));
  const isChanged = (file: TableFile): boolean => Boolean(changesOf(file)?.count);
  const edit: Edit = async (file, batch, start) => {
    if (!isChanged(file)) return batch;
    const { rows, updated } = await changesOf(file)!.apply(batch, start, replacements);
    if (updated.length > 0) check(updated);
    return rows;
  };

  const all = filesToRewrite(table, context);
  const plain = all.plain.filter(isChanged);
  for (const file of plain)
    await context.hdfs.putContent(file.status.path, await stageCopy(table, file, edit, context), {
      overwrite: true,
    });
  const folders = all.folders.filter((own) => own.some(isChanged));
  for (const own of folders) await flatten(table, own, edit, context);
  return plain.length + folders.flat().length;
}
