// Turns the engine's dry run of one statement into the editor's underlines.
import { HiveError, type Note } from '../engine/errors.ts';
import type { DryRunOutcome } from '../engine/running.ts';
import { expand, type Expansion } from './expansion.ts';
import { moved, type Problem, problemOf } from './problem.ts';
import { ScriptState } from './script-state.ts';

export interface CheckedStatement {
  /** Their offsets are in the statement as it is written. */
  readonly problems: readonly Problem[];
  readonly after: ScriptState;
}

/** Only a note with a place or a fix is underlined. Others appear in the log when the statement runs. */
const isWorthUnderlining = ({ span, fix }: Note): boolean => span !== undefined || fix !== undefined;

const CREATED_NAME =
  /^create\b[\w\s]*?\b(?:table|view|database|schema|macro|function)\s+(?:if\s+not\s+exists\s+)?(?:`?\w+`?\.)?`?(\w*)/i;

/** Whether a statement can change what later ones mean, judged without parsing it. */
export function mayChangeState(text: string): boolean {
  return !/^(?:\(|(?:select|with|from|insert|update|delete|merge|load|show|desc|describe|explain|analyze)\b)/i.test(
    text,
  );
}

/** The state after a statement that a dry run could not try: whatever it may have defined is marked unknown. */
function unsureAfter(text: string, state: ScriptState): ScriptState {
  const name = /^(?:import|source|use)\b/i.test(text) ? '' : CREATED_NAME.exec(text)?.[1];
  return name === undefined ? state : state.unsureOf(name.toLowerCase());
}

function namesUnknown(text: string, { unknowns }: ScriptState): boolean {
  return unknowns.some((name) => new RegExp(`\\b${name}\\b`, 'i').test(text));
}

function problemsOf(outcome: DryRunOutcome, { text, isComplete }: Expansion, state: ScriptState): Problem[] {
  const { status, error, syntaxNotes, notes, existing } = outcome;
  // The form under the editor asks for a variable that has no value.
  if (status === 'malformed') return isComplete ? [problemOf(error!, text)] : [];
  const problems = syntaxNotes.map((note) => problemOf(note, text));
  if (existing) {
    const message = `${existing.text} exists already, so running this statement now would fail.`;
    problems.push({ ...existing.span, severity: 'hint', message });
  }
  if (namesUnknown(text, state)) return problems;
  const remarks = [...(error ? [error] : []), ...notes.filter(isWorthUnderlining)];
  return [...problems, ...remarks.map((remark) => problemOf(remark, text))];
}

function stateAfter({ status, after }: DryRunOutcome, text: string, state: ScriptState): ScriptState {
  if (status !== 'succeeded') return unsureAfter(text, state);
  return mayChangeState(text) ? new ScriptState(after, state.unknowns) : state;
}

/** `start` is the state before the script. */
export async function checkStatement(
  written: string,
  state: ScriptState,
  start: ScriptState,
): Promise<CheckedStatement> {
  try {
    const expansion = expand(written, state.session);
    const outcome = await state.dryRun.execute(expansion.text, start.dryRun);
    return {
      problems: problemsOf(outcome, expansion, state).map((problem) => moved(problem, expansion.toWritten)),
      after: stateAfter(outcome, expansion.text, state),
    };
  } catch (error) {
    // Anything but a refusal of the variables is a fault in Skep, and not the user's.
    const problems = error instanceof HiveError ? [problemOf(error, written)] : [];
    return { problems, after: unsureAfter(written, state) };
  }
}
