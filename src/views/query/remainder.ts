import type { Span } from '../../engine/errors.ts';
import { type ScriptStatement, splitScript } from '../../engine/language.ts';
import { matchStatements } from './match-statements.ts';

/** The statements of a worksheet that a run which ended early has left to do. */
export interface Remainder {
  /** The worksheet's text, in which the spans lie. */
  readonly source: string;
  /** The statement that failed or was stopped, unless it has since been deleted or has run. */
  readonly failed?: Span;
  /** In order, with the failed one. */
  readonly statements: readonly Span[];
}

/** The same remainder in an edited text. Statements written next to it join it; one that has run never does. */
export function remainderIn({ source, failed, statements }: Remainder, text: string): Remainder {
  if (source === text) return { source, failed, statements };
  const [before, now] = [splitScript(source), splitScript(text)];
  const origins = matchStatements(before, now);
  const starts = new Set(statements.map(({ start }) => start));
  const isLeft = (origin?: ScriptStatement): boolean => origin !== undefined && starts.has(origin.start);
  const left = now.filter(
    (_, at) =>
      isLeft(origins[at] ?? origins.findLast((origin, other) => other < at && origin)) ||
      isLeft(origins[at] ?? origins.find((origin, other) => other > at && origin)),
  );
  return {
    source: text,
    failed: failed && now[origins.findIndex((origin) => origin?.start === failed.start)],
    statements: left,
  };
}

interface EndedRun {
  readonly source: string;
  /** The statements of its script in `source`; none if the script came from elsewhere, as a note's fix does. */
  readonly statements: readonly Span[];
  /** How many of them succeeded. */
  readonly done: number;
  readonly isResumption?: boolean;
}

/** What is left after a run. A fix or a single statement that runs in between does not end an earlier remainder. */
export function remainderAfter(run: EndedRun, earlier: Remainder | undefined): Remainder | undefined {
  const { source, statements, done, isResumption } = run;
  const own = statements.slice(done);
  if (isResumption || (own.length > 0 && statements.length > 1)) {
    // A selection may begin or end in the middle of a statement, and the whole one would do something else.
    const whole = new Map(splitScript(source).map(({ start, end }) => [start, end]));
    const isWhole = own.every(({ start, end }) => whole.get(start) === end);
    return own.length > 0 && isWhole ? { source, failed: own[0], statements: own } : undefined;
  }
  if (!earlier) return undefined;
  const { failed, statements: pending } = remainderIn(earlier, source);
  const ran = new Set(statements.slice(0, done).map(({ start }) => start));
  const left = pending.filter(({ start }) => !ran.has(start));
  if (left.length === 0) return undefined;
  return { source, failed: failed && ran.has(failed.start) ? undefined : failed, statements: left };
}

/** The stretch of text that holds these statements, with any others in it blanked so that offsets carry over. */
export function textOf(source: string, statements: readonly Span[]): string {
  const starts = new Set(statements.map(({ start }) => start));
  const [from, to] = [statements[0]!.start, statements.at(-1)!.end];
  let [text, position] = ['', from];
  for (const { start, end } of splitScript(source)) {
    if (start < from || end > to || starts.has(start)) continue;
    text += source.slice(position, start) + ' '.repeat(end - start);
    position = end;
  }
  return text + source.slice(position, to);
}
