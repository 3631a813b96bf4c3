import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { BlockData, RecordAddress, StoredWrite } from '../engine/store.ts';

/** Raise it whenever the stores or the shape of any record change: tabs that run older code then stop writing. */
export const SCHEMA_VERSION = 1;

/** The tickets kept in stock: about this many commits in a row can delete on a full disk. See `tickets` below. */
export const TICKETS = 100;

export interface Lease {
  readonly block: string;
  /** The open store that staged the block. */
  readonly owner: string;
  readonly time: number;
}

export interface Schema extends DBSchema {
  records: { key: [collection: string, key: string]; value: StoredWrite };
  /** What the latest commits wrote, by revision. Where one is missing, a tab reads everything again. */
  log: { key: number; value: readonly RecordAddress[] };
  blocks: { key: string; value: BlockData };
  /** One for each block that no commit has adopted yet. */
  leases: { key: string; value: Lease };
  /**
   * One record for each coming revision. A commit advances the revision by deleting its ticket, since a counter
   * would be a write: a browser over its quota refuses any write, and files could then never be deleted again.
   */
  tickets: { key: number; value: true };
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
      const tickets = database.createObjectStore('tickets');
      for (let revision = 1; revision <= TICKETS; revision++) void tickets.put(true, revision);
    },
    blocking: (_current, wanted) => onLost(wanted === null ? 'removed' : 'upgraded'),
    terminated: () => onLost('removed'),
  });
}
