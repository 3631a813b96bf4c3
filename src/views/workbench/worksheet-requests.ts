import { create } from 'zustand';
import type { Scope } from '../../connection/scope.ts';
import { navigate } from './navigation.ts';

/** Without a database, the worksheet starts in the one in sight. */
export interface WorksheetRequest extends Partial<Scope> {
  readonly text: string;
  readonly title?: string;
  /** Execute it at once. */
  readonly run?: boolean;
}

/** The requests that the Query view, which may not have loaded yet, has still to take. */
export const useWorksheetRequests = create<{ waiting: readonly WorksheetRequest[] }>(() => ({ waiting: [] }));

/** Shows HiveQL in a worksheet of its own. */
export function openInWorksheet(request: WorksheetRequest): void {
  useWorksheetRequests.setState(({ waiting }) => ({ waiting: [...waiting, request] }));
  navigate('query');
}

export function takeWorksheetRequests(): readonly WorksheetRequest[] {
  const { waiting } = useWorksheetRequests.getState();
  if (waiting.length > 0) useWorksheetRequests.setState({ waiting: [] });
  return waiting;
}
