/**
 * Notices that the workspace's database is gone, by a mark outside IndexedDB. When the mark is cleared too while
 * no tab is open, nothing tells the next visit from a first one.
 */
import type { Connection } from '../connection/connection.ts';
import { databaseName } from './database.ts';

const MARK = 'skep.workspace';

/** Call it before the workspace is opened, since that makes a new database. */
export async function checkForClearing(workspace: string): Promise<void> {
  if (localStorage.getItem(MARK) !== 'opened') return;
  const databases = await indexedDB.databases();
  if (!databases.some(({ name }) => name === databaseName(workspace))) localStorage.setItem(MARK, 'cleared');
}

/** Sets the mark once the database exists, and again if both are cleared under this tab. */
export function markWhenOpened(connection: Connection): void {
  connection.subscribe((event) => {
    if (event.kind !== 'status' || (event.status !== 'ready' && event.status !== 'closed')) return;
    if (!wasCleared()) localStorage.setItem(MARK, 'opened');
  });
}

export function wasCleared(): boolean {
  return localStorage.getItem(MARK) === 'cleared';
}

export function forgetClearing(): void {
  localStorage.setItem(MARK, 'opened');
}
