import { create } from 'zustand';
import type { Files } from '../../../connection/files.ts';
import type { FileStatus } from '../../../engine/file-system.ts';
import { formatBytes } from '../../../ui/format.ts';
import { warnBeforeLeaving } from '../../workbench/leave-warning.ts';
import { withLineEndsOf, withPlainLineEnds } from './line-ends.ts';

const MAX_EDITABLE_BYTES = 10e6;
const BYTE_ORDER_MARK = '\uFEFF';

/** A file that is being edited. */
export interface Draft {
  /** The version that the edit started from. */
  readonly file: FileStatus;
  readonly startedAt: number;
  /** Its text exactly, with the byte order mark and the line ends that the editor would not keep. */
  readonly stored: string;
  /** Its text as the editor was given it. */
  readonly original: string;
  readonly text: string;
  /** The file has been changed or deleted since. */
  readonly isOutdated?: boolean;
}

/** By path. A draft waits here while the user looks at something else. */
export const useDrafts = create<ReadonlyMap<string, Draft>>(() => new Map());

warnBeforeLeaving(() => [...useDrafts.getState().values()].some(isChanged));

export function isChanged({ text, original }: Draft): boolean {
  return text !== original;
}

export function setDraft(path: string, draft: Draft | undefined): void {
  const drafts = new Map(useDrafts.getState());
  if (draft) drafts.set(path, draft);
  else drafts.delete(path);
  useDrafts.setState(drafts, true);
}

export async function startDraft(files: Files, path: string): Promise<void> {
  setDraft(path, await readDraft(files, path));
}

/** Refuses a file whose other bytes would not survive being saved. */
export async function readDraft(files: Files, path: string): Promise<Draft> {
  const file = await files.stat(path);
  if (!file) throw new Error('It is no longer there.');
  if (file.size > MAX_EDITABLE_BYTES)
    throw new Error(`The editor takes files of up to ${formatBytes(MAX_EDITABLE_BYTES)}.`);
  const stored = decodeExactly(await files.read(path, 0, file.size));
  const text = withPlainLineEnds(stored.slice(markOf(stored).length));
  return { file, startedAt: Date.now(), stored, original: text, text };
}

function markOf(stored: string): string {
  return stored.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
}

function decodeExactly(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error('It is not UTF-8 text, so saving it would damage it.');
  }
}

export function draftBlob({ stored, text }: Draft): Blob {
  const mark = markOf(stored);
  return new Blob([mark, withLineEndsOf(stored.slice(mark.length), text)]);
}
