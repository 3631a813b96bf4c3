/** A stretch of the statement's text, as UTF-16 offsets; `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A remedy that the workbench can apply in one click. */
export type Fix =
  | { readonly kind: 'run'; readonly label: string; readonly script: string }
  | { readonly kind: 'edit'; readonly label: string; readonly span: Span; readonly text: string };

export interface HiveErrorDetails {
  /** Hive's error number. */
  readonly code?: number;
  readonly span?: Span;
  /** Our own plain explanation. */
  readonly explanation?: string;
  readonly fix?: Fix;
}

/** A refusal meant for the user. Its message starts as Hive's does, and our explanation follows on the next line. */
export class HiveError extends Error {
  override readonly name = 'HiveError';
  readonly headline: string;
  readonly code?: number;
  readonly span?: Span;
  readonly explanation?: string;
  readonly fix?: Fix;

  constructor(headline: string, { code, span, explanation, fix }: HiveErrorDetails = {}) {
    super(explanation ? `${headline}\n${explanation}` : headline);
    this.headline = headline;
    this.code = code;
    this.span = span;
    this.explanation = explanation;
    this.fix = fix;
  }
}

/** `Line 1:7`, as Hive counts: lines from 1, columns from 0. */
export function describePosition(text: string, offset: number): string {
  const lines = text.slice(0, offset).split('\n');
  return `Line ${lines.length}:${lines.at(-1)!.length}`;
}

/** A statement that is refused before it runs. With the statement's `text` and a span, it names the line. */
export function semanticError(
  message: string,
  details: HiveErrorDetails & { text?: string } = {},
): HiveError {
  const { code, span, text } = details;
  const position = span && text !== undefined ? `${describePosition(text, span.start)} ` : '';
  return new HiveError(
    `FAILED: SemanticException ${code ? `[Error ${code}]: ` : ''}${position}${message}`,
    details,
  );
}

/** A statement that fails while it runs. */
export function executionError(message: string, details: HiveErrorDetails = {}): HiveError {
  return new HiveError(`FAILED: Execution Error, ${message}`, details);
}

export function runFix(script: string, label = script): Fix {
  return { kind: 'run', label, script };
}
