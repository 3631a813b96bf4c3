import type { Metastore } from '../../metastore/metastore.ts';
import { type DroppedDefinition, qualifiedName, type Table } from '../../metastore/model.ts';
import type { DeletionSummary } from './describe.ts';
import type { DropContext } from './dropped.ts';

/*
 * Dropping a view or an EXTERNAL table sends no file to `.Trash`, and tutorials look there to see that. So the
 * metastore keeps such a definition, and the trash's list shows it under a key that stands in for a path.
 */

const KEY_PREFIX = 'metastore:';

export function isDefinitionKey(path: string): boolean {
  return path.startsWith(KEY_PREFIX);
}

export function keepDefinition(table: Table, { hdfs, metastore }: DropContext): void {
  const keyAt = (time: number): string => `${KEY_PREFIX}${qualifiedName(table)}@${time}`;
  let time = Math.floor(hdfs.clock());
  while (metastore.findDropped(keyAt(time))) time++;
  metastore.putDropped({
    key: keyAt(time),
    time,
    database: metastore.findDatabase(table.database)!,
    table,
    partitions: metastore.partitions(table),
  });
}

export function definitionTitle({ table }: DroppedDefinition): string {
  return `${table.kind === 'view' ? 'View' : 'External table'} ${qualifiedName(table)}`;
}

/** Newest first. */
export function droppedDefinitions(metastore: Metastore): DeletionSummary[] {
  return metastore
    .allDropped()
    .toSorted((first, second) => second.time - first.time)
    .map((dropped) => ({
      kind: 'definition',
      title: definitionTitle(dropped),
      time: dropped.time,
      paths: [dropped.key],
      folder: dropped.table.storage.location,
      fileCount: 0,
      bytes: 0,
    }));
}
