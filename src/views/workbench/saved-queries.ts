import type { Variables } from '../../connection/queries.ts';

/** Each document's id is the query's name. */
export const SAVED_QUERIES_SHELF = 'saved-queries';

export interface SavedQuery {
  readonly text: string;
  readonly database: string;
  /** Version 1 kept none. */
  readonly variables?: Variables;
  readonly owner: string;
  readonly savedAt: number;
}
