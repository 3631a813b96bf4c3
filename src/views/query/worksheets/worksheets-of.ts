import { Shelf } from '../../../connection/shelf.ts';
import { notifyFailure } from '../../../ui/notifications.ts';
import { perWorkspace } from '../../workbench/connection.ts';
import { warnBeforeLeaving } from '../../workbench/leave-warning.ts';
import { type Worksheet, Worksheets } from './worksheets.ts';

/** In session storage, since each tab has its own. */
const ACTIVE_KEY = 'skep.active-worksheet';

export const worksheetsOf = perWorkspace((connection) => {
  let hasWarned = false;
  const worksheets = new Worksheets(
    new Shelf<Worksheet>(connection, 'worksheets'),
    sessionStorage.getItem(ACTIVE_KEY) ?? undefined,
    (error) => {
      // Every key press would fail alike.
      if (!hasWarned) notifyFailure('Your worksheets are not being saved', error);
      hasWarned = true;
    },
  );
  worksheets.state.subscribe(({ activeId }) => activeId && sessionStorage.setItem(ACTIVE_KEY, activeId));
  warnBeforeLeaving(() => worksheets.hasUnsaved);
  return worksheets;
});
