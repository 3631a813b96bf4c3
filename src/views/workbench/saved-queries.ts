/** Each document's id is the query's name. */
export const SAVED_QUERIES_SHELF = 'saved-queries';

export interface SavedQuery {
  readonly text: string;
  readonly database: string;
  readonly owner: string;
  readonly savedAt: number;
}
