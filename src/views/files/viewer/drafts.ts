import { create } from 'zustand';
import type { Files } from '../../../connection/files.ts';
import { formatBytes } from '../../../ui/format.ts';
import { warnBeforeLeaving } from '../../workbench/leave-warning.ts';

const MAX_EDITABLE_BYTES = 10e6;
const BYTE_ORDER_MARK = '\uFEFF';

/** A file that is being edited. */
export interface Draft {
  /** The version that the edit started from. */
  readonly contentId: string;
  readonly original: string;
  readonly text: string;
  /** A byte order mark, which the editor would drop. */
  readonly prefix: string;
}

/** By path. A draft waits here while the user looks at something else. */
export const useDrafts = create<ReadonlyMap<string, Draft>>(() => new Map());

warnBeforeLeaving(() => [...useDrafts.getState().values()].some(({ text, original }) => text !== original));

export function setDraft(path: string, draft: Draft | undefined): void {
  const drafts = new Map(useDrafts.getState());
  if (draft) drafts.set(path, draft);
  else drafts.delete(path);
  useDrafts.setState(drafts, true);
}

/** Refuses a file whose other bytes would not survive being saved. */
export async function startDraft(files: Files, path: string): Promise<void> {
  const file = await files.stat(path);
  if (!file) throw new Error('It is no longer there.');
  if (file.size > MAX_EDITABLE_BYTES)
    throw new Error(`The editor takes files of up to ${formatBytes(MAX_EDITABLE_BYTES)}.`);
  const whole = decodeExactly(await files.read(path, 0, file.size));
  const prefix = whole.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
  const text = whole.slice(prefix.length);
  setDraft(path, { contentId: file.contentId, original: text, text, prefix });
}

function decodeExactly(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error('It is not UTF-8 text, so saving it would damage it.');
  }
}

export function draftBlob({ prefix, text }: Draft): Blob {
  return new Blob([prefix, text]);
}
