import { ARCHIVE_ENDING } from '../../connection/archive-names.ts';
import type { LocalConnection } from '../../connection/connection.ts';
import type { Done, Files, NameClash } from '../../connection/files.ts';
import { type FileStatus, joinPath, nameOf, parentOf } from '../../engine/file-system.ts';
import { download } from '../../ui/download.ts';
import type { PickedEntry } from '../../ui/DropZone.tsx';
import { countOf } from '../../ui/format.ts';
import { type Notice, notify, notifyFailure } from '../../ui/notifications.ts';
import { requestUndo } from '../workbench/history/undo.ts';
import { navigate } from '../workbench/navigation.ts';
import { runTask } from '../workbench/tasks.ts';
import { ask } from './dialogs/requests.ts';

/** `a.csv`, or `3 items`. */
export function describePaths(paths: readonly string[], noun = 'item'): string {
  return paths.length === 1 ? nameOf(paths[0]!) : countOf(paths.length, noun);
}

export function showAction(path: string): Notice['action'] {
  return { label: 'Show', perform: () => navigate('files', path) };
}

export function undoOf(connection: LocalConnection, { step }: Done): Notice['undo'] {
  return () => void requestUndo(connection, step);
}

/** Asks first if any of the paths is taken; the user may then decide against it. */
export async function unlessTaken(
  files: Files,
  paths: readonly string[],
  proceed: (clash: NameClash) => Promise<void>,
): Promise<void> {
  const taken = await files.existing(paths);
  if (taken.length === 0) await proceed('refuse');
  else ask({ kind: 'clash', taken: taken.map(({ path }) => path), proceed });
}

export function upload(connection: LocalConnection, directory: string, picked: readonly PickedEntry[]): void {
  const { files } = connection;
  const uploads = picked.map(({ path, file }) => ({ path: joinPath(directory, path), data: file }));
  const paths = uploads.map(({ path }) => path);
  const filePaths = uploads.flatMap(({ path, data }) => (data ? path : []));
  const what = describePaths(paths, filePaths.length === paths.length ? 'file' : 'item');
  const start = (clash: NameClash): Promise<void> =>
    runTask(`Uploading ${what}`, async (watch) => {
      const done = await files.upload(uploads, clash, watch);
      notify({
        tone: 'success',
        title: `Uploaded ${what}`,
        detail: `to ${directory}`,
        undo: undoOf(connection, done),
      });
    });
  // The tray shows the upload from here on, so no dialog waits for it.
  unlessTaken(files, filePaths, async (clash) => void start(clash)).catch((error) =>
    notifyFailure(`Uploading ${what} failed`, error),
  );
}

/** One file comes as it is; folders and several files come as a zip. */
export function downloadEntries(files: Files, entries: readonly FileStatus[]): Promise<void> {
  const paths = entries.map(({ path }) => path);
  const first = entries[0]!;
  return runTask(`Downloading ${describePaths(paths)}`, async (watch) => {
    if (entries.length === 1 && first.kind === 'file')
      return download(first.name, await files.download(first.path));
    const name = entries.length === 1 ? first.name : nameOf(parentOf(first.path)) || 'files';
    download(`${name}.zip`, await files.zip(paths, watch));
  });
}

export function isArchive({ kind, name }: FileStatus): boolean {
  return kind === 'file' && ARCHIVE_ENDING.test(name);
}

/** Asks first if something stands in the way. */
export async function restore(connection: LocalConnection, paths: readonly string[]): Promise<void> {
  async function proceed(clash: NameClash): Promise<void> {
    const outcome = await connection.files.restore(paths, clash);
    const { titles, paths: restored, copies, olderVersions } = outcome;
    if (titles.length === 0) return notify({ tone: 'note', title: 'There is nothing to restore in there' });
    // A view or an EXTERNAL table comes back without files.
    const folder = restored[0] && parentOf(restored[0]);
    const place = restored.length === 1 ? restored[0] : (folder ?? 'the list of tables');
    const where = copies.length > 0 ? `as ${copies.join(', ')}` : `to ${place}`;
    const left = olderVersions > 0 ? `. Still in the trash: ${countOf(olderVersions, 'older version')}.` : '';
    notify({
      tone: 'success',
      title: `Restored ${titles.length === 1 ? titles[0] : countOf(titles.length, 'deletion')}`,
      detail: where + left,
      action: folder ? showAction(folder) : undefined,
      undo: undoOf(connection, outcome),
    });
  }
  try {
    const taken = await connection.files.obstaclesToRestore(paths);
    if (taken.length === 0) await proceed('refuse');
    else ask({ kind: 'clash', taken, isRestore: true, proceed });
  } catch (error) {
    notifyFailure('Nothing was restored', error);
  }
}
