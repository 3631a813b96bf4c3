import { use, useEffect } from 'react';
import { create } from 'zustand';
import { uniqueId } from '../../engine/store.ts';
import type { ReadOptions } from '../../connection/imports.ts';
import { notify } from '../../ui/notifications.ts';
import { InSightContext } from './commands.ts';
import { navigate, useNavigation } from './navigation.ts';

/** Pages of the TABLES view. No database can have such a name. */
export const NEW_TABLE_PATH = '/+new';
export const UPLOAD_TABLE_PATH = '/+upload';

export interface UploadSource {
  readonly id: string;
  /** A path in HDFS, or a file from the computer. */
  readonly source: string | File;
  /** What is known of it beforehand. */
  readonly options?: ReadOptions;
}

/** The files that wait for Upload Table. It shows the first. */
export const useUploadQueue = create<{ waiting: readonly UploadSource[] }>(() => ({ waiting: [] }));

export function uploadTables(sources: readonly (string | File)[], options?: ReadOptions): void {
  useUploadQueue.setState({ waiting: sources.map((source) => ({ id: uniqueId(), source, options })) });
  navigate('tables', UPLOAD_TABLE_PATH);
}

function onPaste({ clipboardData, target }: ClipboardEvent): void {
  const text = clipboardData?.getData('text/plain') ?? '';
  const isCells = /<table/i.test(clipboardData?.getData('text/html') ?? '');
  // One column has no tab. Elsewhere than on an empty Upload Table, such lines are more likely HiveQL.
  const isAwaited =
    useNavigation.getState().route.path === UPLOAD_TABLE_PATH &&
    useUploadQueue.getState().waiting.length === 0;
  if (!(isCells || isAwaited ? /[\r\n]./ : /\t.*\n./s).test(text)) return;
  const upload = (): void =>
    uploadTables([new File([text], 'pasted.tsv')], isCells ? { delimiter: '\t' } : {});
  const isTyping =
    target instanceof Element && target.closest('input, textarea, [role=textbox], [role=dialog]');
  if (!isTyping) upload();
  else if (isCells) {
    notify({
      tone: 'note',
      title: 'You pasted cells of a spreadsheet',
      action: { label: 'Create table', perform: upload },
    });
  }
}

/** While the calling view is in sight, cells pasted from a spreadsheet go to Upload Table. */
export function usePastedCells(): void {
  const isInSight = use(InSightContext);
  useEffect(() => {
    // Each view needs a listener of its own to take away again.
    const listener = (event: ClipboardEvent): void => onPaste(event);
    if (isInSight) addEventListener('paste', listener, true);
    return () => removeEventListener('paste', listener, true);
  }, [isInSight]);
}
