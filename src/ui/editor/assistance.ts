export interface TextEdit extends TextSpan {
  readonly text: string;
}

/** Plain text in turns with code in the editor's language. */
export type Description = readonly ({ readonly prose: string } | { readonly code: string })[];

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
  readonly detail?: string;
  readonly description?: Description;
}

interface Signature {
  readonly usage: string;
  readonly description: string;
  /** Within `usage`. */
  readonly parameter?: TextSpan;
}

/** What knows a language well enough to help with it. Each method is given the whole text, and may have no answer. */
export interface Assistance {
  check(text: string): Promise<readonly Underline[] | undefined>;
  /** The suggestions, likeliest first, replace the text from `start` to the cursor. */
  complete(
    text: string,
    offset: number,
  ): Promise<{ start: number; suggestions: readonly Suggestion[] } | undefined>;
  hover(text: string, offset: number): Promise<(TextSpan & { description: Description }) | undefined>;
  signature(text: string, offset: number): Promise<Signature | undefined>;
  format(text: string, span: TextSpan): Promise<readonly TextEdit[] | undefined>;
  /** Hears when the same text may check differently. Returns the way to stop. */
  subscribe(listener: () => void): () => void;
}

/** A stretch of the text, as UTF-16 offsets; `end` is exclusive. */
export interface TextSpan {
  readonly start: number;
  readonly end: number;
}

export interface Underline extends TextSpan {
  readonly severity: 'error' | 'warning' | 'hint';
  readonly message: string;
  readonly fix?: TextEdit & { readonly label: string };
}
