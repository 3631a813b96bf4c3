// Text of which a geospatial function can make no geometry, so that it gives NULL.
import { evaluateConstant } from '../../compiler/evaluate.ts';
import { allOf, isNull, not } from '../../plan/conditions.ts';
import type { Expression } from '../../plan/expression.ts';
import { quoteText } from '../../syntax/quote.ts';
import { isText } from '../../types/type.ts';
import type { Note } from '../note.ts';
import { type Check, holds } from './check.ts';
import { howMany, shortened } from './hit-wording.ts';

/** Blank text is how a file says that a value is missing. */
export function unreadGeometry(call: Expression): Check | undefined {
  if (call.kind !== 'call' || !call.name.startsWith('st_') || call.type.kind !== 'binary') return undefined;
  const [text, ...others] = call.args;
  if (!text || !isText(text.type)) return undefined;
  const isWritten = holds('is not blank', [text], (value: string) => value.trim() !== '');
  return {
    condition: allOf([isWritten, ...others.map((other) => not(isNull(other))), isNull(call)]),
    sign: 'noValue',
    shown: [text],
    note: (hits) => {
      const first = quoteText(shortened(hits.examples[0]![0] as string));
      const where =
        text.kind === 'literal' ? `for ${first}` : `in ${howMany(hits, 'row')}, first for ${first}`;
      return {
        cause: 'unreadable-geometry',
        message: `${call.name} gave NULL ${where}. The text is malformed, or of a kind of geometry that this function does not read.`,
      };
    },
  };
}

/** The same for a call that is worked out before the query runs. */
export function constantGeometryNote(call: Expression): Note | undefined {
  const check = unreadGeometry(call);
  if (!check || evaluateConstant(check.condition) !== true) return undefined;
  return check.note({ count: 1, complete: true, examples: [check.shown.map(evaluateConstant)] });
}
