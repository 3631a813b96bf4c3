import type { LocalConnection } from '../connection/connection.ts';
import type { ByteProgress } from '../connection/files.ts';
import type { BackedUpLab } from '../connection/maintenance.ts';
import type { Watch } from '../connection/watch.ts';
import { connectToWorkspace } from './connect.ts';
import { backUpLabs, listStartedLabs, restoreLab } from './labs/library.ts';

/** The user's own workspace with every lab, whichever of them this tab has open. */
export async function backUpEverything(
  connection: LocalConnection,
  watch: Watch<ByteProgress>,
): Promise<Blob> {
  const labs = await backUpLabs(watch.signal);
  if (connection.labEdition === undefined && !connection.share)
    return connection.maintenance.backup(labs, watch);
  const own = connectToWorkspace();
  return own.maintenance.backup(labs, watch).finally(() => own.close());
}

export async function labsBegun(labs: readonly BackedUpLab[]): Promise<BackedUpLab[]> {
  const started = new Set((await listStartedLabs()).map(({ edition }) => edition));
  return labs.filter(({ edition }) => started.has(edition));
}

export async function restoreLabOf(
  { maintenance }: LocalConnection,
  backup: Blob,
  edition: string,
): Promise<void> {
  const lab = (await maintenance.readLab(backup, edition))!;
  // Refuses a damaged one while the work that it would replace is still there.
  await maintenance.describeBackup(lab.workspace);
  await restoreLab(lab);
}
