import type { Span } from '../engine/errors.ts';
import { VARIABLE } from '../engine/language.ts';
import { type SessionState, substitute } from '../engine/running.ts';

/** A statement with its variables filled in. */
export interface Expansion {
  readonly text: string;
  /** False if a variable has no value yet. */
  readonly isComplete: boolean;
  /** Where a span of `text` is written. One that ends within a value takes in the whole variable. */
  readonly toWritten: (span: Span) => Span;
}

export function expand(written: string, session: SessionState): Expansion {
  let isComplete = true;
  const text = substitute(written, session, () => (isComplete = false));

  function writtenOffset(offset: number, side: keyof Span): number {
    let growth = 0;
    for (const { 0: reference, index } of text === written ? [] : written.matchAll(VARIABLE)) {
      if (offset <= index + growth) break;
      const { length } = substitute(reference, session, () => {});
      if (offset < index + growth + length) return side === 'start' ? index : index + reference.length;
      growth += length - reference.length;
    }
    return offset - growth;
  }

  return {
    text,
    isComplete,
    toWritten: ({ start, end }) => ({ start: writtenOffset(start, 'start'), end: writtenOffset(end, 'end') }),
  };
}
