// A fix is offered only if a trial shows that it works, removes the note's cause and loses nothing.
import { type Fix, HiveError } from '../types/error.ts';
import type { Cause } from './causes.ts';
import type { Note } from './note.ts';

/** What came of running something where nobody sees it. */
export interface Trial {
  readonly notes: readonly Note[];
  readonly rows: number;
  /** A file that it removed, and of which no copy is left. */
  readonly lostFile?: string;
}

/** Ways to try the fixes of one statement. Each rejects if what it runs fails. */
export interface FixTrials {
  readonly text: string;
  /** Runs another text in the statement's place. */
  readonly instead: (text: string) => Promise<Trial>;
  /** The same, but it only parses and analyses. */
  readonly analyse: (text: string) => Promise<Trial>;
  /** Runs a script after the statement, and then the statement's query again. */
  readonly after: (script: string) => Promise<Trial>;
}

/** Ways to try the fix of a statement that has failed. */
export interface ErrorTrials extends Pick<FixTrials, 'text' | 'analyse'> {
  /** Runs a script, writes and all. With `andAnalyses`, the statement is then analysed. */
  readonly before: (script: string, andAnalyses: boolean) => Promise<Trial>;
}

/** A trial that was cut short, and so proves nothing. */
export class TrialStopped extends Error {}

/** Fixes to a table's schema, which `files/fix-trial.ts` has tried on the table's files. */
export const TRIED_ON_FILES = new WeakSet<Fix>();

/** The fixes of these only spell the same statement as Hive 3.1 wants it. */
const RESPELLING: readonly Cause[] = ['reserved-word', 'not-in-hive-3'];

/** The fixes of these promise all the rows that there were. Others, such as a LIMIT, are meant to leave some out. */
const KEEPING_ROWS: readonly Cause[] = [
  'null-rows-dropped',
  'explode-dropped-rows',
  'where-undoes-outer-join',
  'not-in-null',
  'sort-by-is-partial',
];

/** One note stands for every place that has the same slip, and its fix mends up to this many. */
const MOST_PLACES = 20;

const CAUSE_REMAINS = 'not remove the cause';

type Edit = Fix & { readonly kind: 'edit' };

/** A fix that works, or what it would do wrong, as the end of a sentence. */
type Verdict = Fix | string;

export function withoutFix(note: Note, harm: string): Note {
  const message = `${note.message} Skep does not offer "${note.fix!.label}" here: it would ${harm}.`;
  return { ...note, fix: undefined, message };
}

function countOf(cause: Cause, notes: readonly Note[]): number {
  return notes.filter((note) => note.cause === cause).length;
}

/** The one edit that makes `after` of `before`. */
function editBetween(before: string, after: string, label: string): Edit {
  const shorter = Math.min(before.length, after.length);
  let [start, tail] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const text = after.slice(start, after.length - tail);
  return { kind: 'edit', label, span: { start, end: before.length - tail }, text };
}

async function tryEdit(note: Note, fix: Edit, all: readonly Note[], trials: FixTrials): Promise<Verdict> {
  const { cause, message } = note;
  let [text, edit] = [trials.text, fix];
  for (let places = 1; places <= MOST_PLACES; places++) {
    text = text.slice(0, edit.span.start) + edit.text + text.slice(edit.span.end);
    const { notes, rows } = await (RESPELLING.includes(cause) ? trials.analyse(text) : trials.instead(text));
    const next = notes.find((other) => other.message === message)?.fix;
    if (next?.kind === 'edit') {
      edit = next;
      continue;
    }
    if (countOf(cause, notes) >= countOf(cause, all)) break;
    if (KEEPING_ROWS.includes(cause) && rows < (await trials.instead(trials.text)).rows)
      return 'drop rows that you have now';
    return places === 1 ? fix : editBetween(trials.text, text, fix.label);
  }
  return CAUSE_REMAINS;
}

async function tryFix(note: Note, fix: Fix, all: readonly Note[], trials: FixTrials): Promise<Verdict> {
  if (fix.kind === 'edit') return tryEdit(note, fix, all, trials);
  const { notes, lostFile } = await trials.after(fix.script);
  if (lostFile) return `remove ${lostFile}, of which there is no copy`;
  return countOf(note.cause, notes) < countOf(note.cause, all) ? fix : CAUSE_REMAINS;
}

export function needsTrial({ fix }: Note): boolean {
  return fix !== undefined && !TRIED_ON_FILES.has(fix);
}

/** The notes of a statement, in their order, each with its fix only if that has passed its trial. */
export async function withTriedFixes(all: readonly Note[], trials: FixTrials): Promise<Note[]> {
  const tried: Note[] = [];
  for (const note of all) {
    try {
      const verdict = needsTrial(note) ? await tryFix(note, note.fix!, all, trials) : undefined;
      tried.push(
        typeof verdict === 'string' ? withoutFix(note, verdict) : { ...note, fix: verdict ?? note.fix },
      );
    } catch (error) {
      if (error instanceof TrialStopped) tried.push({ ...note, fix: undefined });
      else if (error instanceof HiveError) tried.push(withoutFix(note, 'fail'));
      else throw error;
    }
  }
  return tried;
}

/** The statement may have a second mistake, so a trial passes unless it meets the first one again. */
async function getsPast(first: HiveError, trial: Promise<Trial>): Promise<boolean> {
  try {
    await trial;
    return true;
  } catch (error) {
    if (!(error instanceof HiveError)) throw error;
    return error.message !== first.message || error.span?.start !== first.span?.start;
  }
}

async function mends(error: HiveError, fix: Fix, { text, analyse, before }: ErrorTrials): Promise<boolean> {
  if (fix.kind === 'edit')
    return getsPast(error, analyse(text.slice(0, fix.span.start) + fix.text + text.slice(fix.span.end)));
  await before(fix.script, false);
  return getsPast(error, before(fix.script, true));
}

/** The error, with its fix only if that has passed its trial. */
export async function withTriedFix(error: HiveError, trials: ErrorTrials): Promise<HiveError> {
  const { headline, code, span, explanation, fix } = error;
  const isKept = await mends(error, fix!, trials).catch((failure: unknown) => {
    if (failure instanceof HiveError || failure instanceof TrialStopped) return false;
    throw failure;
  });
  return isKept ? error : new HiveError(headline, { code, span, explanation });
}
