import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { portableName } from '../connection/local/backup/manifest.ts';
import { restoreBackup } from '../connection/local/backup/restore.ts';
import { backupAsBlob } from '../connection/local/backup/write.ts';
import type { BackedUpLab, LabBackup } from '../connection/maintenance.ts';
import { unlessMissing } from './durable-files.ts';
import { inWorkspace } from './open-workspace.ts';

/*
 * A lab has a workspace of its own. On a disk that is `labs/EDITION/workspace` in the user's workspace, beside the
 * lab file and the lab's entry in the backup's manifest.
 */

const LABS = 'labs';
const [LAB_FILE, ENTRY, WORKSPACE] = ['lab.json', 'entry.json', 'workspace'];

/** Gives the directory of the lab's workspace. */
export async function restoreLab(
  directory: string,
  { file, workspace, ...entry }: LabBackup,
): Promise<string> {
  const folder = join(directory, LABS, portableName(entry.edition) || '_');
  await mkdir(folder, { recursive: true });
  await inWorkspace(join(folder, WORKSPACE), ({ repository }) => restoreBackup(repository, workspace));
  await writeFile(join(folder, LAB_FILE), file, { flush: true });
  // Written last, so that a lab whose restore was cut short is not taken for a whole one.
  await writeFile(join(folder, ENTRY), JSON.stringify(entry), { flush: true });
  return join(folder, WORKSPACE);
}

/** The folders of the labs that have been restored into a workspace's directory. */
export async function labFolders(directory: string): Promise<string[]> {
  const entries = await readdir(join(directory, LABS), { withFileTypes: true }).catch(unlessMissing);
  const folders = (entries ?? []).flatMap((entry) =>
    entry.isDirectory() ? join(directory, LABS, entry.name) : [],
  );
  return folders.filter((folder) => existsSync(join(folder, ENTRY)));
}

export async function backUpLabs(directory: string): Promise<LabBackup[]> {
  const labs: LabBackup[] = [];
  for (const folder of await labFolders(directory)) {
    labs.push({
      ...(JSON.parse(await readFile(join(folder, ENTRY), 'utf8')) as BackedUpLab),
      file: await readFile(join(folder, LAB_FILE), 'utf8'),
      workspace: await inWorkspace(join(folder, WORKSPACE), (workspace) => backupAsBlob(workspace, [])),
    });
  }
  return labs;
}
