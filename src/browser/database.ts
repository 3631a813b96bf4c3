import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { BlockData, RecordAddress, StoredWrite } from '../engine/storage/store.ts';

/** Raise it whenever the stores or the shape of any record change: tabs that run older code then stop writing. */
export const SCHEMA_VERSION = 1;

export interface Lease {
  readonly block: string;
  /** The open store that staged the block. */
  readonly owner: string;
  readonly time: number;
}

export interface Schema extends DBSchema {
  records: { key: [collection: string, key: string]; value: StoredWrite };
  /** What the latest commits wrote, by revision; null where reading everything again is as cheap. */
  log: { key: number; value: readonly RecordAddress[] | null };
  blocks: { key: string; value: BlockData };
  /** One for each block that no commit has adopted yet. */
  leases: { key: string; value: Lease };
  /** Space held back, by size, to be given up when a full disk has no room even to record a deletion. */
  reserve: { key: number; value: Blob };
}

export type Database = IDBPDatabase<Schema>;

export function databaseName(workspace: string): string {
  return `skep:${workspace}`;
}

export function openDatabase(
  workspace: string,
  onLost: (cause: 'upgraded' | 'removed') => void,
): Promise<Database> {
  return openDB<Schema>(databaseName(workspace), SCHEMA_VERSION, {
    upgrade(database) {
      database.createObjectStore('records', { keyPath: ['collection', 'key'] });
      database.createObjectStore('log');
      database.createObjectStore('blocks');
      database.createObjectStore('leases', { keyPath: 'block' });
      database.createObjectStore('reserve');
    },
    blocking: (_current, wanted) => onLost(wanted === null ? 'removed' : 'upgraded'),
    terminated: () => onLost('removed'),
  });
}
