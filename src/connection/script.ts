import type { Fix, Span } from '../engine/errors.ts';
import { splitScript } from '../engine/language.ts';
import type { Watch } from './watch.ts';
import type { Outcome, StatementProgress } from './queries.ts';

export interface ScriptWatch extends Watch<StatementProgress> {
  readonly onStart?: (span: Span) => void;
}

/** Every span in it, those of the outcome too, is an offset in the script. */
export interface ScriptStep {
  readonly span: Span;
  readonly text: string;
  readonly outcome: Outcome;
}

/** Runs the statements in turn, and ends after the first that fails or is stopped. */
export async function* runScript(
  execute: (statement: string, watch: Watch<StatementProgress>) => Promise<Outcome>,
  script: string,
  { onStart, signal, onProgress }: ScriptWatch = {},
): AsyncGenerator<ScriptStep> {
  for (const { text, start, end } of splitScript(script)) {
    onStart?.({ start, end });
    const outcome = await execute(text, { signal, onProgress });
    const failure = outcome.failure && shifted(outcome.failure, start);
    const notes = outcome.notes.map((note) => shifted(note, start));
    yield { span: { start, end }, text, outcome: { ...outcome, failure, notes } };
    if (outcome.status !== 'succeeded') return;
  }
}

function shifted<T extends { readonly span?: Span; readonly fix?: Fix }>(remark: T, offset: number): T {
  const shift = ({ start, end }: Span): Span => ({ start: start + offset, end: end + offset });
  const { span, fix } = remark;
  return {
    ...remark,
    span: span && shift(span),
    fix: fix?.kind === 'edit' ? { ...fix, span: shift(fix.span) } : fix,
  };
}
