/**
 * Notices that the workspace's database is gone, by a mark outside IndexedDB. When the mark is cleared too while
 * no tab is open, nothing tells the next visit from a first one.
 */
import type { Connection } from '../connection/connection.ts';
import { databaseName } from './database.ts';

const OPENED = 'skep.opened';
const CLEARED = 'skep.cleared';

/** Call it before the workspace is opened, since that makes a new database. */
export async function checkForClearing(workspace: string): Promise<void> {
  if (localStorage.getItem(OPENED) === null) return;
  if ((await indexedDB.databases()).some(({ name }) => name === databaseName(workspace))) return;
  localStorage.removeItem(OPENED);
  localStorage.setItem(CLEARED, '');
}

/** Sets the mark once the database exists, and again if both are cleared under this tab. */
export function markWhenOpened(connection: Connection): void {
  connection.subscribe((event) => {
    if (event.kind === 'status' && (event.status === 'ready' || event.status === 'closed'))
      localStorage.setItem(OPENED, '');
  });
}

export function wasCleared(): boolean {
  return localStorage.getItem(CLEARED) !== null;
}

export function forgetClearing(): void {
  localStorage.removeItem(CLEARED);
}
