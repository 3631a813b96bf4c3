import type { AnalysisContext } from '../analyzer/context.ts';
import type { ScanContext } from '../execution/scan/context.ts';
import type { Metastore } from '../metastore/metastore.ts';
import type { Span } from '../types/error.ts';
import type { Note } from './note.ts';

/** What notes may look at of the statement that they are about. They change nothing. */
export interface NoteContext extends Omit<AnalysisContext, 'report'>, ScanContext {
  readonly metastore: Metastore;
  /** How things would be after a script, which runs in a transaction that is never committed. Rejects if it fails. */
  readonly afterScript?: (script: string) => Promise<NoteContext>;
}

/** The statement's text, which the spans of facts point into. */
export type Written = Pick<NoteContext, 'text'>;

export function textAt(span: Span, { text }: Written): string {
  return text.slice(span.start, span.end);
}

/** What a fact comes to. Most come to nothing. */
export type Notes = Note | readonly (Note | undefined)[] | undefined;

/** For each kind of fact, the function that decides whether it deserves a note, and words it. */
export type NoteMakers<Fact extends { readonly kind: string }, Context = Written> = {
  readonly [Kind in Fact['kind']]: (fact: Fact & { readonly kind: Kind }, context: Context) => Notes;
};
