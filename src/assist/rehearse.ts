// Tries one statement on a stage, with the very code that would run it.
import { withLibraries } from '../engine/functions/libraries.ts';
import type { StatementContext } from '../engine/statements/context.ts';
import { runStatement } from '../engine/statements/dispatch.ts';
import { plansOf } from '../engine/statements/explain.ts';
import { parseStatement } from '../engine/syntax/parse.ts';
import type { Statement } from '../engine/syntax/tree/statement.ts';
import { HiveError, type Note } from '../engine/types/error.ts';
import { expand, type Expansion } from './expansion.ts';
import { moved, type Problem, problemOf } from './problem.ts';
import { clearEarlierRun } from './second-run.ts';
import type { Stage } from './stage.ts';

export interface Step {
  /** Their offsets are in the statement as it is written. */
  readonly problems: readonly Problem[];
  readonly after: Stage;
}

const ONLY_ANALYSED = new Set(['query', 'insert', 'update', 'delete', 'merge']);
const NEEDS_FILES = new Set(['load', 'export', 'import', 'repair', 'analyze', 'truncate']);
const NOT_TRIED = new Set(['source', 'dfs', 'shell', 'resource']);

/** No such table, column or database; LOAD into a view, or without the partition. No file or partition bears on these. */
const CATALOGUE_ERRORS = new Set([10001, 10002, 10072, 10090, 10062]);

/** A note that points nowhere and offers nothing waits for the log. */
const isWorthUnderlining = ({ span, fix }: Note): boolean => span !== undefined || fix !== undefined;

const CREATED_NAME =
  /^create\b[\w\s]*?\b(?:table|view|database|schema|macro|function)\s+(?:if\s+not\s+exists\s+)?(?:`?\w+`?\.)?`?(\w*)/i;

/** Whether a statement can change what later ones mean, judged without parsing it. */
export function maySetStage(text: string): boolean {
  return !/^(?:\(|(?:select|with|from|insert|update|delete|merge|load|show|desc|describe|explain|analyze)\b)/i.test(
    text,
  );
}

/** The stage has neither files nor the partitions that rows would make. */
function dependsOnData(statement: Statement, text: string): boolean {
  if (statement.kind === 'create-table') return /avro\.schema\.url/i.test(text);
  if (ONLY_ANALYSED.has(statement.kind) || statement.kind === 'explain') return false;
  return NEEDS_FILES.has(statement.kind) || /\bpartition\s*\(|\b(?:concatenate|compact)\b/i.test(text);
}

async function perform(statement: Statement, context: StatementContext): Promise<void> {
  if (statement.kind === 'explain') plansOf(statement.statement, context);
  else if (ONLY_ANALYSED.has(statement.kind)) plansOf(statement, context);
  else if (!NOT_TRIED.has(statement.kind)) await runStatement(statement, context);
}

/** What a statement that could not be tried may have defined is unknown from there on. */
function unsureAfter(text: string, stage: Stage): Stage {
  const name = /^(?:import|source|use)\b/i.test(text) ? '' : CREATED_NAME.exec(text)?.[1];
  return name === undefined ? stage : stage.unsureOf(name.toLowerCase());
}

function namesUnknown(text: string, { unknowns }: Stage): boolean {
  return unknowns.some((name) => new RegExp(`\\b${name}\\b`, 'i').test(text));
}

async function attempt(statement: Statement, text: string, stage: Stage, start: Stage): Promise<Step> {
  const context = stage.contextFor(text);
  const isDataBound = dependsOnData(statement, text);
  const isInDoubt = namesUnknown(text, stage);
  const noted = (): Problem[] =>
    isDataBound || isInDoubt
      ? []
      : context.notes.filter(isWorthUnderlining).map((note) => problemOf(note, text));
  try {
    const repeated = clearEarlierRun(statement, context, start);
    if (!repeated?.isDone) await perform(statement, context);
    const problems = repeated ? [repeated.hint, ...noted()] : noted();
    if (statement.kind === 'source') return { problems, after: unsureAfter(text, stage) };
    return { problems, after: maySetStage(text) ? stage.after(context) : stage };
  } catch (error) {
    if (!(error instanceof HiveError)) throw error;
    const isSure = !isInDoubt && (!isDataBound || CATALOGUE_ERRORS.has(error.code ?? 0));
    return { problems: isSure ? [problemOf(error, text), ...noted()] : [], after: unsureAfter(text, stage) };
  }
}

/** `start` is the stage before the script. */
export async function rehearse(written: string, stage: Stage, start: Stage): Promise<Step> {
  let expansion: Expansion = { text: written, isComplete: true, toWritten: (span) => span };
  const notes: Note[] = [];
  try {
    expansion = expand(written, stage.session);
    const { text, toWritten } = expansion;
    const statement = parseStatement(text, (note) => notes.push(note));
    const { problems, after } = await withLibraries(() => attempt(statement, text, stage, start));
    const all = [...notes.map((note) => problemOf(note, text)), ...problems];
    return { problems: all.map((problem) => moved(problem, toWritten)), after };
  } catch (error) {
    // The form under the editor asks for a variable that has no value, and a fault in Skep is not the user's.
    const isReported = error instanceof HiveError && expansion.isComplete;
    const problems = isReported ? [moved(problemOf(error, expansion.text), expansion.toWritten)] : [];
    return { problems, after: unsureAfter(expansion.text, stage) };
  }
}
