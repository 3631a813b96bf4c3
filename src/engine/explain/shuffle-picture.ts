/** A row as a mapper sends it: under a key, to a reducer. Cells are printed, and NULL is `null`. */
export interface SentRow {
  readonly key: readonly (string | null)[];
  /** Counted from 0. */
  readonly reducer: number;
  /** Which of the picture's `inputs` it comes from. */
  readonly input: number;
  readonly cells: readonly (string | null)[];
}

/** What one reducer gets under one key or, for SORT BY, in all; and what it makes of that. */
export interface ReduceCall {
  readonly reducer: number;
  /** Places in the picture's `sent`, in the order that they arrive. */
  readonly received: readonly number[];
  readonly output: readonly (readonly (string | null)[])[];
}

export interface PictureTable {
  readonly columns: readonly string[];
  /** How many rows there were in all. */
  readonly rows: number;
}

/** A few rows of a run, followed through map, shuffle and reduce. */
export interface ShufflePicture {
  readonly kind: 'GROUP BY' | 'JOIN' | 'SORT BY';
  readonly keyColumns: readonly string[];
  readonly reducers: number;
  readonly inputs: readonly PictureTable[];
  readonly output: PictureTable;
  /** In the order read. */
  readonly sent: readonly SentRow[];
  readonly calls: readonly ReduceCall[];
}
