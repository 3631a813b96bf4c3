import type { Span } from '../../types/error.ts';

/** Every node knows the stretch of the statement that it was read from. */
export interface Spanned {
  readonly span: Span;
}

export interface Name extends Spanned {
  /** In lower case and without backticks: Hive's names ignore case. */
  readonly text: string;
  /** In the case it was typed in, for messages and regex columns. */
  readonly written: string;
}

/** A table, view or function: `name` or `database.name`. */
export interface QualifiedName extends Spanned {
  readonly database?: Name;
  readonly name: Name;
}
