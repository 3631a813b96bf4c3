/** Printed values. NULL is `null`. */
export type Cells = readonly (string | null)[];

/** A row as a mapper sends it: under a key, to a reducer. */
export interface SentRow {
  readonly key: Cells;
  /** Counted from 0. */
  readonly reducer: number;
  /** Which of the picture's `inputs` it comes from. */
  readonly input: number;
  readonly cells: Cells;
}

/** One call of a reducer: a few of the rows of one key or, for SORT BY, of one reducer, and its output. */
export interface ReduceCall {
  readonly reducer: number;
  /** Places in the picture's `sent`. */
  readonly received: readonly number[];
  /** For each input, how many more rows meet here. Known only where the inputs were small. */
  readonly unshown?: readonly number[];
  /** The output of exactly the rows shown, except that a group's totals are those of all its rows. */
  readonly output: readonly Cells[];
}

export interface PictureInput {
  /** Its tables, such as `drivers` or `drivers + timesheet`. */
  readonly name: string;
  readonly keyColumns: readonly string[];
  readonly columns: readonly string[];
  /** How many rows there were in all. */
  readonly rows: number;
}

/** What differs from one kind of operator to another. */
export interface Drawing {
  readonly kind: 'GROUP BY' | 'JOIN' | 'LEFT JOIN' | 'RIGHT JOIN' | 'FULL JOIN' | 'SORT BY' | 'DISTRIBUTE BY';
  /** Such as `GROUP BY city`. */
  readonly title: string;
  /** For a map join: the input that is copied to every mapper. No row is then shuffled. */
  readonly broadcast?: number;
  readonly reducers: number;
  readonly inputs: readonly PictureInput[];
  readonly outputColumns: readonly string[];
  /** Each input's rows are in the order read. */
  readonly sent: readonly SentRow[];
  readonly calls: readonly ReduceCall[];
}

/** A few rows of a run, followed through one operator of its plan. */
export interface ShufflePicture extends Drawing {
  /** Where the stage graph has that operator. */
  readonly stage: string;
  readonly outputRows: number;
  /** Rows that were dropped before they came here, because some join had no match for them. */
  readonly droppedEarly: number;
  /** The query had enough rows, as with LIMIT, before the operator came to its end. */
  readonly isCutShort: boolean;
}
