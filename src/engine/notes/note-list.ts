import type { AnalysisFact } from '../analyzer/facts.ts';
import type { ExecutionFact } from '../execution/facts.ts';
import type { SyntaxFact } from '../syntax/facts.ts';
import { SYNTAX_NOTES } from './constants/syntax.ts';
import type { NoteContext, NoteMakers, Notes } from './context.ts';
import type { Note } from './note.ts';
import { type OtherVersionFact, otherVersionNote } from './other-versions.ts';
import { QUERY_NOTES } from './queries/query-notes.ts';
import { LOAD_NOTES, type LoadFact } from './statements/loading.ts';
import { SESSION_NOTES, type SessionFact } from './statements/session.ts';
import { TABLE_NOTES, type TableFact } from './statements/tables.ts';
import { conversionLossNote, unreadableTextNote } from './values/conversion-losses.ts';
import type { WhereFact } from './values/dropped-rows.ts';

/** Something that happened, or that the statement says, as the layer that saw it reports it. */
export type Fact =
  SyntaxFact | AnalysisFact | ExecutionFact | OtherVersionFact | SessionFact | TableFact | LoadFact;

type Context = Pick<NoteContext, 'text' | 'setting'>;

const NOTE_MAKERS: NoteMakers<Fact, Context> = {
  ...SYNTAX_NOTES,
  ...QUERY_NOTES,
  ...SESSION_NOTES,
  ...TABLE_NOTES,
  ...LOAD_NOTES,
  'not-in-hive-3': otherVersionNote,
  'conversion-loss': conversionLossNote,
  'unreadable-text': unreadableTextNote,
};

/** The notes of one statement. The same words twice count once, as when a WITH table is analysed at each use. */
export class NoteList {
  readonly #context: Context;
  readonly #byMessage = new Map<string, Note>();

  /** Kept for the checks that need the rows too. */
  readonly whereClauses: WhereFact[] = [];

  constructor(context: Context) {
    this.#context = context;
  }

  get all(): Note[] {
    return [...this.#byMessage.values()];
  }

  readonly report = (fact: Fact): void => {
    if (fact.kind === 'where') this.whereClauses.push(fact);
    const makeNotes = NOTE_MAKERS[fact.kind] as (fact: Fact, context: Context) => Notes;
    this.add(makeNotes(fact, this.#context));
  };

  /** Puts the note on a root cause in the place of those on its symptoms. */
  replace(symptoms: readonly Note[], cause: Note): void {
    for (const { message } of symptoms) this.#byMessage.delete(message);
    this.add(cause);
  }

  add(notes: Notes): void {
    for (const note of notes ? [notes].flat() : [])
      if (note && !this.#byMessage.has(note.message)) this.#byMessage.set(note.message, note);
  }
}
