import type { Deletion } from '../../hdfs/deletions.ts';
import { nameOf, parentOf } from '../../hdfs/path.ts';
import { qualifiedName } from '../../metastore/model.ts';
import { partitionName } from '../../metastore/partition-name.ts';
import { type Dropped, droppedIn } from './dropped.ts';

/** A line of the trash's list. */
export interface DeletionSummary {
  readonly kind: Dropped['scope'] | 'files' | 'definition';
  /** `a.csv and 2 more`, `Table default.sales`. */
  readonly title: string;
  readonly time?: number;
  /** Where its files and folders lie in the trash. A `definition` has none, and its key stands here. */
  readonly paths: readonly string[];
  /** The folder that the first of them was in. */
  readonly folder: string;
  readonly fileCount: number;
  readonly bytes: number;
}

export function summarizeDeletion(deletion: Deletion): DeletionSummary {
  const { time, items } = deletion;
  return {
    kind: droppedIn(deletion)[0]?.scope ?? 'files',
    title: titleOf(deletion),
    time,
    paths: items.map(({ path }) => path),
    folder: parentOf(items[0]!.origin),
    fileCount: items.reduce((sum, { fileCount }) => sum + fileCount, 0),
    bytes: items.reduce((sum, { bytes }) => sum + bytes, 0),
  };
}

export function titleOf(deletion: Deletion): string {
  const dropped = droppedIn(deletion).map(droppedTitle);
  const files = deletion.items.map(({ origin, emptied }) =>
    emptied ? `Earlier files of ${nameOf(parentOf(origin))}` : nameOf(origin),
  );
  return firstAndMore([...new Set(dropped.length > 0 ? dropped : files)]);
}

function droppedTitle({ scope, database, tables }: Dropped): string {
  if (scope === 'database') return `Database ${database.name}`;
  const { table, partitions } = tables[0]!;
  if (scope === 'table') return `Table ${qualifiedName(table)}`;
  if (scope === 'columns') return `Earlier columns of ${qualifiedName(table)}`;
  if (scope === 'rows') return `Earlier rows of ${qualifiedName(table)}`;
  const names = partitions.map(({ values }) => partitionName(table.partitionColumns, values));
  return `Partition ${firstAndMore(names)} of ${qualifiedName(table)}`;
}

function firstAndMore(names: readonly string[]): string {
  return names.length > 1 ? `${names[0]} and ${names.length - 1} more` : names.join('');
}
