import { create } from 'zustand';
import { decodeFile } from '../../engine/values.ts';
import { HEAD_BYTES, looksLikeNotebook } from '../../notebook/signature.ts';
import type { ImportedNotebook } from '../../notebook/zeppelin/import-note.ts';
import { formatBytes } from '../../ui/format.ts';
import { notifyFailure } from '../../ui/notifications.ts';
import { navigate } from './navigation.ts';

/** A Zeppelin note holds its results, pictures included. */
const LARGEST_FILE = 100_000_000;

/** The notebooks that their view, which may not have loaded yet, has still to open. `undefined` is a new one. */
export const useNotebookRequests = create<{ waiting: readonly (ImportedNotebook | undefined)[] }>(() => ({
  waiting: [],
}));

export function requestNotebook(content?: ImportedNotebook): void {
  useNotebookRequests.setState(({ waiting }) => ({ waiting: [...waiting, content] }));
  navigate('notebooks', '');
}

export async function isNotebookFile(name: string, data: Blob): Promise<boolean> {
  // Without its NULs, the ASCII of a UTF-16 file reads as that of any other.
  const head = await data.slice(0, HEAD_BYTES).text();
  return looksLikeNotebook(name, head.replace(/^\ufffd+|\0/g, ''));
}

/** Opens a notebook's file or a Zeppelin note. Tells the user, and gives false, if it cannot. */
export async function openNotebookFile(name: string, data: Blob): Promise<boolean> {
  try {
    if (data.size > LARGEST_FILE) throw new Error(`It is larger than ${formatBytes(LARGEST_FILE)}.`);
    const { readNotebookFile } = await import('../../notebook/read-file.ts');
    requestNotebook(readNotebookFile(name, decodeFile(new Uint8Array(await data.arrayBuffer()), 'It')));
    return true;
  } catch (error) {
    notifyFailure(`${name} was not opened as a notebook`, error);
    return false;
  }
}
