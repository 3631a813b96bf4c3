import { notify, notifyFailure } from '../../../ui/notifications.ts';
import { warnBeforeLeaving } from '../../workbench/leave-warning.ts';
import type { OpenDocuments, TabHost, TitledDocument } from '../../workbench/open-documents.ts';

/** Opens documents in this browser tab, and tells the user of a save that fails or becomes a copy. */
export function inThisTab<T extends TitledDocument>(
  noun: 'worksheet' | 'notebook',
  open: (host: TabHost<T>) => OpenDocuments<T>,
): OpenDocuments<T> {
  let hasWarned = false;
  const documents = open({
    memory: sessionStorage,
    onFailure(error) {
      // Every key press would fail alike.
      if (!hasWarned) notifyFailure(`Your ${noun}s are not being saved`, error);
      hasWarned = true;
    },
    onCopy: ({ title }) =>
      notify({
        tone: 'note',
        title: `Another tab changed this ${noun} at the same moment`,
        detail: `Both versions are kept. This tab’s is now ${title}.`,
      }),
  });
  warnBeforeLeaving(() => documents.hasUnsaved);
  return documents;
}
