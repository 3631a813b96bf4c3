import type { Change, Snapshot } from './snapshot.ts';
import type { Write } from './store.ts';
import { uniqueId } from './unique-id.ts';

/** Something a user did, such as a statement or an upload. */
export interface Action {
  readonly id: string;
  readonly label: string;
  /** Collections besides files and tables whose changes an undo of this action takes back. */
  readonly alsoUndoes?: readonly string[];
}

const MAX_LABEL_LENGTH = 1000;

export function newAction(label: string): Action {
  return { id: uniqueId(), label: label.slice(0, MAX_LABEL_LENGTH) };
}

/** Keeps records about commits. They are part of the commit they tell of, and never cause a conflict. */
export interface Journal {
  /** What to write along with `changes`, which are about to be made to `snapshot`. */
  record(snapshot: Snapshot, changes: readonly Change[], action?: Action): Write[];
  /** What to delete in order to free about this many bytes; all that it keeps for `Infinity`. */
  evictions(snapshot: Snapshot, bytes: number): Write[];
}
