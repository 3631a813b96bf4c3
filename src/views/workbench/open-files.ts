import { BUNDLE_ENDING } from '../../connection/archive-names.ts';
import type { LocalConnection } from '../../connection/connection.ts';
import { joinPath } from '../../engine/file-system.ts';
import { decodeFile } from '../../engine/values.ts';
import { SHARE_EXTENSION } from '../../sharing/format/names.ts';
import { ZEPPELIN_FILE } from '../../notebook/signature.ts';
import { isPickedFile, type PickedEntry, type PickedFile } from '../../ui/DropZone.tsx';
import { formatBytes } from '../../ui/format.ts';
import { notifyFailure } from '../../ui/notifications.ts';
import { offerBackup } from './backups.ts';
import { copyToHome, homeOf } from './copy-to-home.ts';
import { offerLab } from './lab.ts';
import { navigate } from './navigation.ts';
import { isNotebookFile, openNotebookFile } from './notebook-requests.ts';
import { unpack } from './unpack.ts';
import { uploadTables } from './upload-table.ts';
import { openInWorksheet } from './worksheet-requests.ts';

export const SCRIPT_EXTENSIONS = ['.hql', '.sql', '.q', SHARE_EXTENSION];
/** A second download of it may be called `a.lab (1).json`. */
const LAB_FILE = /\.lab\b[^.]*\.json$/i;
const LARGEST_SCRIPT = 20_000_000;

/** A share's file opens as its link would. */
export async function openScript(file: File): Promise<void> {
  try {
    if (file.name.toLowerCase().endsWith(SHARE_EXTENSION))
      return await (await import('../sharing/open-share.ts')).openShareFile(file);
    if (await isNotebookFile(file.name, file)) {
      await openNotebookFile(file.name, file);
      return;
    }
    if (file.size > LARGEST_SCRIPT)
      throw new Error(`A worksheet holds at most ${formatBytes(LARGEST_SCRIPT)}.`);
    const text = decodeFile(new Uint8Array(await file.arrayBuffer()), 'It');
    openInWorksheet({ title: file.name.replace(/\.\w+$/, ''), text });
  } catch (error) {
    notifyFailure(`${file.name} was not opened`, error);
  }
}

function isScript(name: string): boolean {
  return SCRIPT_EXTENSIONS.some((end) => name.toLowerCase().endsWith(end));
}

/** A backup is offered for restore. Of other archives, one data file goes on to Upload Table, and more to Files View. */
async function openArchive(connection: LocalConnection, { path, file }: PickedFile): Promise<void> {
  if (await offerBackup(connection, file)) return;
  return unpack(connection.files, { path: joinPath(homeOf(connection), path), data: file }, (entry) => {
    if (entry.kind === 'file' && !isScript(entry.name)) uploadTables([entry.path]);
    else navigate('files', entry.path);
  });
}

/**
 * A lab opens in Labs, scripts in worksheets or notebooks, and data in Upload Table. Folders, whole, and what
 * archives hold go to the user's home, where handouts expect them.
 */
export async function takeDroppedFiles(
  connection: LocalConnection,
  entries: readonly PickedEntry[],
): Promise<void> {
  const loose = entries.filter(isPickedFile).filter(({ path }) => !path.includes('/'));
  if (entries.length === 1 && loose[0] && LAB_FILE.test(loose[0].path)) return offerLab(loose[0].file);
  const scripts: PickedFile[] = [];
  for (const entry of loose) {
    const { path, file } = entry;
    if (isScript(path) || (ZEPPELIN_FILE.test(path) && (await isNotebookFile(path, file))))
      scripts.push(entry);
  }
  const archives = loose.filter(({ path }) => BUNDLE_ENDING.test(path));
  for (const { file } of scripts) await openScript(file);
  for (const archive of archives) await openArchive(connection, archive);

  const opened = new Set<PickedEntry>([...scripts, ...archives]);
  const rest = entries.filter((entry) => !opened.has(entry));
  if (loose.length < entries.length) await copyToHome(connection, rest);
  else if (rest.length > 0) uploadTables(rest.map(({ file }) => file!));
}
