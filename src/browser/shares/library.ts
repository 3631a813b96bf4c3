import { type DBSchema, deleteDB, type IDBPDatabase, openDB } from 'idb';
import type { Carrier, Envelope } from '../../sharing/format/envelope.ts';
import type { ShareSource } from '../../sharing/install.ts';
import { databaseName } from '../database.ts';
import { connectToShare, type ShareConnection } from './connect.ts';

/** A share's workspace is deleted when it has not been opened for so long. */
export const KEPT_DAYS = 30;

/** Both are by the share's id. Its bytes stay, so that its workspace can be made again. */
interface Schema extends DBSchema {
  bytes: { key: string; value: ShareSource };
  openedAt: { key: string; value: number };
}

let opening: Promise<IDBPDatabase<Schema>> | undefined;

function library(): Promise<IDBPDatabase<Schema>> {
  return (opening ??= openDB<Schema>('skep-shares', 1, {
    upgrade(database) {
      database.createObjectStore('bytes');
      database.createObjectStore('openedAt');
    },
  }));
}

const workspaceOf = (id: string): string => `share:${id}`;

/** Takes a share into this browser. Tells whether it was there already. */
export async function addShare({ id, bytes }: Envelope, carrier: Carrier): Promise<boolean> {
  const database = await library();
  const isKnown = (await database.getKey('bytes', id)) !== undefined;
  await database.put('openedAt', Date.now(), id);
  if (!isKnown) await database.put('bytes', { bytes, carrier }, id);
  return isKnown;
}

/** Opens a share's workspace, and fills it the first time. Nothing if this browser does not have the share. */
export async function openShare(id: string): Promise<ShareConnection | undefined> {
  const database = await library();
  const source = await database.get('bytes', id);
  if (!source) return undefined;
  // A full disk must not keep a workspace from opening.
  await database.put('openedAt', Date.now(), id).catch(console.warn);
  return connectToShare(workspaceOf(id), { source });
}

/** Deletes the work that was done in it. Its next opening is like the first. */
export function resetShare(id: string): Promise<void> {
  return deleteDB(databaseName(workspaceOf(id)));
}

export async function removeShare(id: string): Promise<void> {
  const database = await library();
  await database.delete('bytes', id);
  await resetShare(id);
  await database.delete('openedAt', id);
}

export async function removeOldShares(): Promise<void> {
  const database = await library();
  const cutoff = Date.now() - KEPT_DAYS * 24 * 3600 * 1000;
  for (const id of await database.getAllKeys('openedAt'))
    if (((await database.get('openedAt', id)) ?? Infinity) < cutoff) await removeShare(id);
}
