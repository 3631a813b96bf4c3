import type { Deletion } from '../../hdfs/deletions.ts';
import { isHiddenName, parentOf } from '../../hdfs/path.ts';
import { moveToTrash, trashingFor } from '../../hdfs/trash.ts';
import { qualifiedName, type Table } from '../../metastore/model.ts';
import { partitionName } from '../../metastore/partition-name.ts';
import { dropDatabase } from '../database.ts';
import { dropPartitionsOf, dropTable } from '../drop.ts';
import { type DropContext, type Dropped, droppedFrom, droppedIn, trashingWith } from './dropped.ts';

/** Something that stands where a deletion would go back to. */
export interface Obstacle {
  /** A path, or such as `Table default.sales`. */
  readonly name: string;
  /** Sends it to the trash, as a deletion that can be restored in its turn. */
  readonly remove: () => void;
}

/** In the order in which to remove them: a table takes its folder along. */
export function obstaclesTo(deletion: Deletion, context: DropContext): Obstacle[] {
  const { hdfs } = context;
  const emptied = new Set(deletion.items.flatMap(({ origin, emptied }) => (emptied ? parentOf(origin) : [])));
  const named = droppedIn(deletion).flatMap((dropped) => catalogObstacles(dropped, context));
  const refilled = [...emptied].flatMap((folder) =>
    contentsOf(folder, context, (remove) => trashingFor(hdfs, { emptied: true }, remove)),
  );
  const taken = deletion.items
    .filter(({ origin }) => hdfs.stat(origin))
    .map(({ origin }) => ({ name: origin, remove: () => trashIfThere(origin, context) }));
  return [...named, ...refilled, ...taken];
}

function catalogObstacles({ scope, database, tables }: Dropped, context: DropContext): Obstacle[] {
  const { metastore } = context;
  if (scope === 'database') {
    const present = metastore.findDatabase(database.name);
    return present
      ? [{ name: `Database ${present.name}`, remove: () => dropDatabase(present, context) }]
      : [];
  }
  const { table: old, partitions: oldPartitions } = tables[0]!;
  const table = metastore.findTable(old.database, old.name);
  if (!table) return [];
  if (scope === 'table' || scope === 'columns' || !canHoldFilesOf(old, table)) {
    const remove = (): void => {
      if (metastore.findTable(table.database, table.name)) dropTable(table, context);
    };
    return [{ name: `Table ${qualifiedName(table)}`, remove }];
  }
  const partitions = oldPartitions.flatMap(({ values }) => metastore.findPartition(table, values) ?? []);
  if (scope === 'partitions') {
    const names = partitions.map(({ values }) => partitionName(table.partitionColumns, values));
    const name = `Partition ${names.join(', ')} of ${qualifiedName(table)}`;
    return names.length > 0 ? [{ name, remove: () => dropPartitionsOf(table, partitions, context) }] : [];
  }
  const present = droppedFrom(table, 'rows', partitions, context);
  return (table.partitionColumns.length > 0 ? partitions : [table]).flatMap(({ storage }) =>
    contentsOf(storage.location, context, (remove) => trashingWith(present, context, remove)),
  );
}

/** A table of the same name may be another table by now, which would misread the files or never look at them. */
function canHoldFilesOf(old: Table, table: Table): boolean {
  const isSame = (part: (table: Table) => unknown): boolean =>
    JSON.stringify(part(old)) === JSON.stringify(part(table));
  if (!isSame(({ partitionColumns }) => partitionColumns.map(({ name }) => name))) return false;
  if (old.created !== table.created && !isSame(({ storage }) => storage.columns)) return false;
  // A partition brings its own location and format.
  return (
    table.partitionColumns.length > 0 ||
    isSame(({ storage }) => [storage.location, storage.serde, [...storage.serdeProperties]])
  );
}

/** A folder's present files, as an obstacle: restoring overwritten files beside them would mix two versions. */
function contentsOf(folder: string, context: DropContext, asOne: (remove: () => void) => void): Obstacle[] {
  const { hdfs } = context;
  const entries = hdfs.stat(folder) ? hdfs.list(folder).filter(({ name }) => !isHiddenName(name)) : [];
  const remove = (): void => asOne(() => entries.forEach(({ path }) => trashIfThere(path, context)));
  return entries.length > 0 ? [{ name: folder, remove }] : [];
}

function trashIfThere(path: string, { hdfs }: DropContext): void {
  if (hdfs.stat(path)) moveToTrash(hdfs, path);
}
