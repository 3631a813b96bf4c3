import type { Hdfs } from '../hdfs/hdfs.ts';
import { isHiddenName } from '../hdfs/path.ts';
import type { Metastore } from './metastore.ts';
import type { Table } from './model.ts';
import { parsePartitionFolder, type PartitionValues } from './partition-name.ts';

interface PartitionFolder {
  readonly values: PartitionValues;
  readonly path: string;
}

/** The folders that are named like partitions but are not in the metastore. Other paths are added to `strays`. */
export function unregisteredFolders(
  table: Table,
  { hdfs, metastore }: { hdfs: Hdfs; metastore: Metastore },
  strays: string[] = [],
): PartitionFolder[] {
  const { location } = table.storage;
  let folders: PartitionFolder[] = hdfs.stat(location) ? [{ values: [], path: location }] : [];
  for (const { name: column } of table.partitionColumns) {
    folders = folders.flatMap(({ values, path: parent }) =>
      hdfs.list(parent).flatMap(({ name, path, kind }) => {
        const parsed = kind === 'directory' ? parsePartitionFolder(name) : undefined;
        if (parsed?.column === column) return [{ values: [...values, parsed.value], path }];
        if (!isHiddenName(name)) strays.push(path);
        return [];
      }),
    );
  }
  const known = new Set(metastore.partitions(table).map(({ storage }) => storage.location));
  return folders.filter(({ values, path }) => !known.has(path) && !metastore.findPartition(table, values));
}
