import type { LocalConnection } from '../../connection/connection.ts';
import { homeDirectory, joinPath } from '../../engine/file-system.ts';
import type { PickedEntry } from '../../ui/DropZone.tsx';
import { countOf } from '../../ui/format.ts';
import { notify } from '../../ui/notifications.ts';
import { navigate } from './navigation.ts';
import { mainSessionOf } from './session.ts';
import { runTask } from './tasks.ts';

export function homeOf(connection: LocalConnection): string {
  return homeDirectory(mainSessionOf(connection).summary.getState().user);
}

/** Stores files as they are in the user's home folder, and tells how it went. */
export function copyToHome(connection: LocalConnection, files: readonly PickedEntry[]): Promise<void> {
  const home = homeOf(connection);
  const uploads = files.map(({ path, file }) => ({ path: joinPath(home, path), data: file }));
  const what = countOf(uploads.length, uploads.every(({ data }) => data) ? 'file' : 'item');
  return runTask(`Uploading ${what}`, async (watch) => {
    await connection.files.upload(uploads, 'refuse', watch);
    notify({
      tone: 'success',
      title: `Uploaded ${what}`,
      detail: uploads.length === 1 ? uploads[0]!.path : home,
      action: { label: 'Show', perform: () => navigate('files', home) },
    });
  });
}
