import type { Files } from '../../connection/files.ts';
import type { FileStatus } from '../../engine/file-system.ts';
import { HEAD_BYTES } from '../../notebook/signature.ts';
import { navigate } from '../workbench/navigation.ts';
import { isNotebookFile, openNotebookFile } from '../workbench/notebook-requests.ts';

export function mayBeNotebook({ kind, name }: FileStatus): boolean {
  return kind === 'file' && /\.(?:hql|sql|q|zpln|json)$/i.test(name);
}

async function openAsNotebook(files: Files, { name, path, size }: FileStatus): Promise<boolean> {
  const head = new Blob([(await files.read(path, 0, Math.min(size, HEAD_BYTES))).slice()]);
  return (await isNotebookFile(name, head)) && openNotebookFile(name, await files.download(path));
}

/** A notebook's file or a Zeppelin note opens in NOTEBOOKS. The viewer shows the rest, and tells of a file that has gone. */
export async function openEntry(files: Files, entry: FileStatus): Promise<void> {
  if (!mayBeNotebook(entry) || !(await openAsNotebook(files, entry).catch(() => false)))
    navigate('files', entry.path);
}
