import { collectionPath } from '../storage/collection.ts';
import type { Change } from '../storage/snapshot.ts';
import type { Table } from './model.ts';

/** The properties in which Hive keeps what it has counted in a table or a partition. */
export const STATISTIC_KEYS = ['numFiles', 'numPartitions', 'numRows', 'totalSize'];

/** Whether a change to the metastore alters a definition, and not just a partition or a table's statistics. */
export function changesDefinition({ collection, before, after }: Change): boolean {
  const [family] = collectionPath(collection);
  if (family === 'partitions') return false;
  if (family !== 'tables' || !before || !after) return true;
  return definitionText(before.value as Table) !== definitionText(after.value as Table);
}

/** A record from another tab shares no object with the one that it replaces, so they are compared as text. */
function definitionText(table: Table): string {
  const properties = [...table.properties].filter(([key]) => !STATISTIC_KEYS.includes(key));
  return JSON.stringify({ ...table, properties }, (_, value: unknown) =>
    value instanceof Map ? [...value] : value,
  );
}
