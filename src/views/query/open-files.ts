import type { LocalConnection } from '../../connection/connection.ts';
import { homeDirectory, joinPath } from '../../engine/hdfs/path.ts';
import type { PickedFile } from '../../ui/DropZone.tsx';
import { countOf, formatBytes } from '../../ui/format.ts';
import { notify, notifyFailure } from '../../ui/notifications.ts';
import { navigate } from '../workbench/navigation.ts';
import { mainSessionOf } from '../workbench/session.ts';
import { openInWorksheet } from '../workbench/worksheet-requests.ts';

export const SCRIPT_EXTENSIONS = ['.hql', '.sql', '.q'];
const LARGEST_SCRIPT = 20_000_000;

export async function openScript(file: File): Promise<void> {
  try {
    if (file.size > LARGEST_SCRIPT)
      throw new Error(`A worksheet holds at most ${formatBytes(LARGEST_SCRIPT)}.`);
    const text = new TextDecoder('utf-8', { fatal: true }).decode(await file.arrayBuffer());
    openInWorksheet({ title: file.name.replace(/\.\w+$/, ''), text });
  } catch (error) {
    notifyFailure(
      `${file.name} was not opened`,
      error instanceof TypeError ? 'It is not UTF-8 text.' : error,
    );
  }
}

/** Scripts open in worksheets. Other files go to the user's home folder, where handouts expect them. */
export async function takeDroppedFiles(
  connection: LocalConnection,
  files: readonly PickedFile[],
): Promise<void> {
  const isScript = ({ path }: PickedFile): boolean =>
    SCRIPT_EXTENSIONS.some((end) => path.toLowerCase().endsWith(end));
  for (const { file } of files.filter(isScript)) await openScript(file);

  const home = homeDirectory(mainSessionOf(connection).summary.getState().user);
  const uploads = files
    .filter((file) => !isScript(file))
    .map(({ path, file }) => ({ path: joinPath(home, path), data: file }));
  if (uploads.length === 0) return;
  try {
    await connection.files.upload(uploads, 'refuse');
    notify({
      tone: 'success',
      title: `Uploaded ${countOf(uploads.length, 'file')}`,
      detail: uploads.length === 1 ? uploads[0]!.path : home,
      action: { label: 'Show', perform: () => navigate('files', home) },
    });
  } catch (error) {
    notifyFailure('Nothing was uploaded', error);
  }
}
