import { discardRows } from '../drop.ts';
import { folderForNewFiles } from '../../execution/scan/transactional-folder.ts';
import { homeDirectory, isHiddenName, isLocal, joinPath, parentOf } from '../../hdfs/path.ts';
import type { FileStatus } from '../../hdfs/volume.ts';
import { qualifiedName, type Partition, type Table } from '../../metastore/model.ts';
import type { Load } from '../../syntax/tree/write.ts';
import { semanticError } from '../../types/error.ts';
import type { StatementContext } from '../context.ts';
import { requireTable } from '../lookup.ts';
import { findPartition, partitionValues } from '../partition-spec.ts';
import { addPartition } from '../partitions.ts';
import { freeName } from '../table-files.ts';
import { checkFileFormats } from './format-check.ts';
import { loadRows, needsBucketing } from './load-rows.ts';
import { nothingToLoad } from './missing-files.ts';
import { hasTwin } from './same-file.ts';

/** As a rule LOAD reads no rows: it copies files from the local disk, or moves them within HDFS. */
export async function runLoad(statement: Load, context: StatementContext): Promise<void> {
  const table = requireTable(statement.table, context, { discardsRows: statement.overwrite });
  if (table.view) {
    throw semanticError('A view cannot be used as target table for LOAD or INSERT', {
      code: 10090,
      span: statement.table.span,
    });
  }
  if (table.skew?.asDirectories) {
    throw semanticError('A stored-as-directories table cannot be used as target for LOAD', {
      code: 10195,
      span: statement.table.span,
      explanation: 'Load the files into a plain table, and INSERT from that.',
    });
  }
  if (statement.partition?.entries.some(({ value }) => value === undefined)) {
    return loadRows(statement, sourceFiles(statement, table, context), table, context);
  }
  const isNewPartition = statement.partition && !findPartition(statement.partition, table, context);
  const partition = targetOf(statement, table, context);
  const { storage } = partition ?? table;
  const files = sourceFiles(statement, table, context);
  if (statement.format) return loadRows(statement, files, table, context);
  await checkFileFormats(files, storage, context);
  if (needsBucketing(files, storage)) return loadRows(statement, files, table, context);
  context.log(`Loading data to table ${qualifiedName(table)}`);
  if (statement.overwrite) clear(table, partition, files, context);
  const folder = folderForNewFiles(table, storage, context.hdfs);
  if (folder !== storage.location) context.hdfs.makeDirectory(folder);
  await placeFiles(files, folder, statement, context);
  if (statement.overwrite || isNewPartition) removeEmptiedSource(statement, context);
}

/** Where Hive has no files to keep, it renames the source folder instead of moving each file, so the folder goes. */
function removeEmptiedSource({ local, path }: Load, { hdfs }: StatementContext): void {
  const source = local ? undefined : hdfs.stat(hdfs.resolve(path.value));
  if (source?.kind !== 'directory' || hdfs.list(source.path).length > 0) return;
  if (source.path !== homeDirectory(hdfs.user)) hdfs.delete(source.path);
}

/** The partition that LOAD fills, made if it is new; undefined for a table without partitions. */
function targetOf(
  { partition: spec, table: name }: Load,
  table: Table,
  context: StatementContext,
): Partition | undefined {
  if (spec) {
    const values = partitionValues(spec, table, context);
    return context.metastore.findPartition(table, values) ?? addPartition(table, values, context);
  }
  if (table.partitionColumns.length === 0) return undefined;
  const clause = table.partitionColumns.map((column) => `${column.name}='...'`).join(', ');
  throw semanticError('Need to specify partition columns because the destination table is partitioned', {
    code: 10062,
    span: name.span,
    explanation: `LOAD puts whole files into one partition. Add PARTITION (${clause}) after the table's name.`,
  });
}

function sourceFiles(statement: Load, table: Table, context: StatementContext): FileStatus[] {
  const { hdfs, text } = context;
  const { value, span } = statement.path;
  if (statement.local && /^hdfs:/i.test(value)) {
    throw semanticError(
      `Path is not legal ''${value}'': Source file system should be "file" if "local" is specified`,
      {
        code: 10028,
        span,
        text,
        explanation: 'LOCAL means the local disk. Leave it out for a file in HDFS.',
      },
    );
  }
  // A handout written on Windows has a drive letter, which is no scheme.
  const path = statement.local ? hdfs.resolveLocal(value.replace(/^[a-z]:/i, '/$&')) : hdfs.resolve(value);
  const matches = hdfs.glob(path);
  const entries = matches.length === 1 ? hdfs.list(matches[0]!.path) : matches;
  const files = entries.filter(({ name }) => !isHiddenName(name));
  if (files.length === 0) throw nothingToLoad(statement, path, table, context);
  const folder = files.find(({ kind }) => kind === 'directory');
  if (!folder) return files;
  throw semanticError(`Invalid path ''${value}'': source contains directory: ${folder.path}`, {
    span,
    text,
    explanation: 'LOAD takes a file, or a folder that holds only files. A pattern such as *.csv picks some.',
  });
}

/** OVERWRITE spares the files being loaded, which may lie in the table's own folder. */
function clear(
  table: Table,
  partition: Partition | undefined,
  spared: readonly FileStatus[],
  context: StatementContext,
): void {
  const { location } = (partition ?? table).storage;
  if (!context.hdfs.stat(location)) return;
  const kept = new Set<string>();
  for (const file of spared) {
    for (let path = file.path; !kept.has(path); path = parentOf(path)) kept.add(path);
  }
  const paths = context.hdfs.list(location).flatMap(({ path }) => (kept.has(path) ? [] : path));
  discardRows(paths, table, partition, context);
}

async function placeFiles(
  files: readonly FileStatus[],
  location: string,
  statement: Load,
  context: StatementContext,
): Promise<void> {
  const { hdfs } = context;
  // A workspace may not outlast the program, so a file on a real disk is never taken away.
  const copies = statement.local || (isLocal(files[0]!.path) && context.host.localDisk !== undefined);
  const arriving = files.filter(({ path }) => parentOf(path) !== location);
  const renamed: { path: string; isTwin: boolean }[] = [];
  let earlier: FileStatus[] | undefined;
  for (const file of arriving) {
    await context.checkpoint();
    const name = freeName(file.name, location, hdfs);
    if (name !== file.name && !statement.overwrite) {
      earlier ??= hdfs.list(location);
      renamed.push({ path: joinPath(location, name), isTwin: await hasTwin(file, earlier, context) });
    }
    if (copies) await hdfs.copy(file.path, joinPath(location, name));
    else await hdfs.move(file.path, joinPath(location, name));
  }
  if (!copies && arriving.length > 0) {
    context.report({ kind: 'load-moved-file', paths: arriving.map(({ path }) => path), location });
  }
  if (renamed.length > 0) context.report({ kind: 'load-added-copy', files: renamed });
}
