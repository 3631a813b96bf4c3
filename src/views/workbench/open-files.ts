import type { LocalConnection } from '../../connection/connection.ts';
import { decodeFile } from '../../engine/values.ts';
import type { PickedFile } from '../../ui/DropZone.tsx';
import { formatBytes } from '../../ui/format.ts';
import { notifyFailure } from '../../ui/notifications.ts';
import { copyToHome } from './copy-to-home.ts';
import { offerLab } from './lab.ts';
import { uploadTables } from './upload-table.ts';
import { openInWorksheet } from './worksheet-requests.ts';

export const SCRIPT_EXTENSIONS = ['.hql', '.sql', '.q'];
/** A second download of it may be called `a.lab (1).json`. */
const LAB_FILE = /\.lab\b[^.]*\.json$/i;
const LARGEST_SCRIPT = 20_000_000;

export async function openScript(file: File): Promise<void> {
  try {
    if (file.size > LARGEST_SCRIPT)
      throw new Error(`A worksheet holds at most ${formatBytes(LARGEST_SCRIPT)}.`);
    const text = decodeFile(new Uint8Array(await file.arrayBuffer()), 'It');
    openInWorksheet({ title: file.name.replace(/\.\w+$/, ''), text });
  } catch (error) {
    notifyFailure(`${file.name} was not opened`, error);
  }
}

/** A lab opens in Labs, scripts in worksheets, and data in Upload Table. Folders go to the user's home, where handouts expect them. */
export async function takeDroppedFiles(
  connection: LocalConnection,
  files: readonly PickedFile[],
): Promise<void> {
  if (files.length === 1 && LAB_FILE.test(files[0]!.path)) return offerLab(files[0]!.file);
  const isScript = ({ path }: PickedFile): boolean =>
    SCRIPT_EXTENSIONS.some((end) => path.toLowerCase().endsWith(end));
  for (const { file } of files.filter(isScript)) await openScript(file);

  const data = files.filter((file) => !isScript(file));
  if (data.some(({ path }) => path.includes('/'))) await copyToHome(connection, data);
  else if (data.length > 0) uploadTables(data.map(({ file }) => file));
}
