import type { DropContext } from './trash/dropped.ts';
import type { Hdfs } from '../hdfs/hdfs.ts';
import { homeDirectory, isHiddenName, isWithin, joinPath } from '../hdfs/path.ts';
import { moveToTrash } from '../hdfs/trash.ts';
import type { FileStatus } from '../hdfs/volume.ts';
import { DEFAULT_DATABASE } from '../metastore/defaults.ts';
import type { Database, Properties, Storage, Table } from '../metastore/model.ts';
import type { StatementContext } from './context.ts';

/** The properties with the time of this change, which Hive keeps among them. */
export function stamped(properties: Properties, { now }: StatementContext): Properties {
  return new Map(properties).set('transient_lastDdlTime', String(Math.floor(now / 1000)));
}

export function warehouseDirectory({ hdfs, settings }: StatementContext): string {
  return hdfs.resolve(settings.text('hive.metastore.warehouse.dir'));
}

/** A name as a folder's: Hive writes a slash in it as `@47@`. */
export function folderName(name: string): string {
  return name.replaceAll('/', '@47@');
}

/** Where a table lies unless it was given a LOCATION. */
export function defaultTableLocation(
  database: Database,
  { name, external }: { readonly name: string; readonly external?: boolean },
  context: StatementContext,
): string {
  const usual = database.name === DEFAULT_DATABASE ? warehouseDirectory(context) : database.location;
  return joinPath(external ? usual : (database.managedLocation ?? usual), folderName(name));
}

/** Makes a table's or a partition's folder. A file that stands there already is read as its data. */
export function ensureLocation(location: string, { hdfs, report }: StatementContext): void {
  const status = hdfs.stat(location);
  if (!status) hdfs.makeDirectory(location);
  if (status?.kind !== 'file') return;
  report({ kind: 'location-is-a-file', location });
}

/** The files that hold the rows at a location, in subfolders too. */
export function dataFiles(location: string, hdfs: Hdfs): FileStatus[] {
  if (!hdfs.stat(location)) return [];
  return hdfs
    .list(location)
    .filter(({ name }) => !isHiddenName(name))
    .flatMap((entry) => (entry.kind === 'file' ? [entry] : dataFiles(entry.path, hdfs)));
}

/** The storage of each partition, or of the table itself if it is not partitioned. */
export function storagesOf(table: Table, { metastore }: DropContext): Storage[] {
  if (table.kind === 'view') return [];
  return (table.partitionColumns.length > 0 ? metastore.partitions(table) : [table]).map(
    ({ storage }) => storage,
  );
}

export function hasFlag(table: Table, key: string): boolean {
  return table.properties.get(key)?.toLowerCase() === 'true';
}

/** Whether the table's files go when it, or a partition, is dropped. */
export function ownsFiles(table: Table): boolean {
  return table.kind === 'external' ? hasFlag(table, 'external.table.purge') : table.kind !== 'view';
}

/**
 * Whether a folder is kept when its table is dropped, because it holds the user's home or one of `others`. Hive
 * would remove a LOCATION such as `/user/maria_dev` whole.
 */
export function isSpared(path: string, others: readonly string[], { hdfs, report }: DropContext): boolean {
  const holdsHome = isWithin(homeDirectory(hdfs.user), path);
  if (!holdsHome && !others.some((other) => isWithin(other, path))) return false;
  report({ kind: 'folder-kept', path, holdsHome });
  return true;
}

/** Removes files of a table: to the trash, unless the statement or the table asks for a purge. */
export function discard(path: string, table: Table, context: DropContext, purge = false): void {
  const { hdfs } = context;
  if (!hdfs.stat(path) || isSpared(path, [], context)) return;
  if (purge || table.temporary || hasFlag(table, 'auto.purge')) hdfs.delete(path, { recursive: true });
  else moveToTrash(hdfs, path);
}

/** `sales.csv`, then `sales_copy_1.csv`, and so on. */
export function freeName(name: string, folder: string, hdfs: Hdfs): string {
  const dot = name.includes('.') ? name.lastIndexOf('.') : name.length;
  const copy = (number: number): string =>
    number === 0 ? name : `${name.slice(0, dot)}_copy_${number}${name.slice(dot)}`;
  const isTaken = (number: number): boolean => hdfs.stat(joinPath(folder, copy(number))) !== undefined;
  // An exponential and then a binary search, since a script of a thousand INSERTs leaves a thousand copies.
  let [taken, free] = [-1, 0];
  while (isTaken(free)) [taken, free] = [free, free * 2 + 1];
  while (free - taken > 1) {
    const middle = (taken + free) >> 1;
    if (isTaken(middle)) taken = middle;
    else free = middle;
  }
  return copy(free);
}
