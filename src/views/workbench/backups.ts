import { askForPersistence, isPersistent } from '../../browser/persistence.ts';
import type { LocalConnection } from '../../connection/connection.ts';
import { Shelf } from '../../connection/shelf.ts';
import { download } from '../../ui/download.ts';
import { formatDateTime } from '../../ui/format.ts';
import { navigate } from './navigation.ts';
import { runTask } from './tasks.ts';

const BACKUP_SHELF = 'backup';

const HOUR = 3600 * 1000;

/** How long the reminder waits after the first work, after Later, and after a backup. */
const QUIET = { firstWork: HOUR, later: 24 * HOUR, backup: 7 * 24 * HOUR };

function reminderTimes(connection: LocalConnection): Shelf<number> {
  return new Shelf(connection, BACKUP_SHELF);
}

export function downloadBackup(connection: LocalConnection): Promise<void> {
  return runTask('Backing up', async (watch) => {
    const zip = await (await import('../../browser/whole-backup.ts')).backUpEverything(connection, watch);
    download(`skep-backup-${formatDateTime(Date.now()).replaceAll(':', '').replace(' ', '-')}.zip`, zip);
    // A full disk must not make a backup look as if it had failed.
    await Promise.allSettled([postponeReminder(connection, 'backup')]);
  });
}

/** A backup that was dropped on the page waits here until SETTINGS is there to take it. */
const offer: { file?: File; take?: (file: File) => void } = {};

/** Returns the way to stop. */
export function takeOfferedBackups(take: (file: File) => void): () => void {
  if (offer.file) take(offer.file);
  Object.assign(offer, { file: undefined, take });
  return () => void (offer.take = undefined);
}

/** Asks in SETTINGS whether to restore the file. False if it is no backup that can be restored. */
export async function offerBackup({ maintenance }: LocalConnection, file: File): Promise<boolean> {
  if (!(await maintenance.describeBackup(file).catch(() => undefined))) return false;
  if (offer.take) offer.take(file);
  else offer.file = file;
  navigate('settings');
  return true;
}

export async function postponeReminder(
  connection: LocalConnection,
  cause: keyof typeof QUIET,
): Promise<void> {
  await reminderTimes(connection).update('reminder', () => Date.now() + QUIET[cause]);
}

let request: Promise<boolean> | undefined;

/** Once there is work, asks for persistent storage; some browsers put that to the user, so not before. */
export async function needsBackup(connection: LocalConnection): Promise<boolean> {
  if (await isPersistent()) return false;
  const due = await reminderTimes(connection).get('reminder');
  if (!(await connection.maintenance.usage()).hasWork) return false;
  request ??= askForPersistence();
  if (!due) await postponeReminder(connection, 'firstWork');
  return due !== undefined && due.value <= Date.now();
}
