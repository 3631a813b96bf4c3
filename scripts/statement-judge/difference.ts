/** Where the engines disagree about one statement. */
export interface Difference {
  readonly sql: string;
  /** The error, the rows, or one path. */
  readonly aspect: 'error' | 'answer' | 'file';
  readonly path?: string;
  /** The error, the lines that only this engine gave, or what it has at the path. Empty if there is none. */
  readonly hive: string;
  readonly skep: string;
  /** Whether Hive refused the statement. */
  readonly isRefused: boolean;
  /** The statements so far, this one included, one to a line. Those that Hive refused start with `--`. */
  readonly history: string;
}

/** Explains a difference. The comparison goes on, unless the engines are left with other tables or rows. */
export interface Rule {
  readonly fits: (difference: Difference) => boolean;
  readonly endsScript?: boolean;
}

/** Brings both engines' lines of a listing to one form; an empty line is dropped. */
export interface LineRule {
  readonly on: RegExp;
  readonly rewrite: (line: string) => string;
}
