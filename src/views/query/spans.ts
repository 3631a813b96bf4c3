import type { ScriptStep } from '../../connection/script.ts';
import type { Span } from '../../engine/errors.ts';
import { splitScript } from '../../engine/language.ts';
import type { Underline } from '../../ui/editor/assistance.ts';
import type { Run } from './runs.ts';

const shift = ({ start, end }: Span, by: number): Span => ({ start: start + by, end: end + by });

/** The statement that the cursor is in or on the last line of; between statements, the next one. */
export function statementAt(text: string, cursor: number): Span | undefined {
  const statements = splitScript(text);
  const before = statements.findLast(({ start }) => start <= cursor);
  const isOnItsLine = before && !text.slice(before.end, cursor).includes('\n');
  return isOnItsLine ? before : (statements.find(({ start }) => start > cursor) ?? before);
}

/** Where a span of a run's statement is in the worksheet now; nowhere once the statement has been edited. */
export function locate(span: Span, statement: ScriptStep, { script }: Run, text: string): Span | undefined {
  const was = (script.offset ?? 0) + statement.span.start;
  const now = text.startsWith(statement.text, was) ? was : text.indexOf(statement.text);
  return now < 0 ? undefined : shift(span, now - statement.span.start);
}

/** A run's error, and those of its notes that point somewhere. They go at the first edit. */
export function underlinesOf(run: Run | undefined, text: string): Underline[] | undefined {
  const offset = run?.script.offset;
  if (run?.source !== text || offset === undefined) return undefined;
  return run.statements.flatMap(({ span: whole, outcome: { failure, notes } }) => {
    const underlines = notes.flatMap(({ span, message }): Underline[] =>
      span ? [{ ...shift(span, offset), severity: 'warning', message }] : [],
    );
    if (!failure) return underlines;
    const message = failure.explanation ?? failure.headline;
    return [...underlines, { ...shift(failure.span ?? whole, offset), severity: 'error', message }];
  });
}
