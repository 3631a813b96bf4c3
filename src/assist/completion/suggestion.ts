import type { Description } from '../manual.ts';

export interface Suggestion {
  readonly label: string;
  readonly kind:
    | 'column'
    | 'alias'
    | 'table'
    | 'database'
    | 'function'
    | 'keyword'
    | 'setting'
    | 'value'
    | 'folder'
    | 'file';
  /** What is typed, if not the label. */
  readonly text?: string;
  /** Shown beside the label: a type, or a function's usage. */
  readonly detail?: string;
  readonly description?: Description;
}

/** The likeliest come first. The editor narrows them down by what has been typed since `start`. */
export interface Completion {
  readonly start: number;
  readonly suggestions: readonly Suggestion[];
}
