import type { Expression } from '../../plan/expression.ts';
import type { Spanned } from '../../syntax/tree/name.ts';
import { impossibleTimeOutcome, isImpossibleTime } from '../../types/impossible-time.ts';
import type { HiveType } from '../../types/type.ts';
import type { Analysis } from '../analysis.ts';

/** A constant such as `'2020-02-30'`, where it is read as a DATE or TIMESTAMP. */
export function noteImpossibleTime(
  given: Expression,
  type: HiveType,
  { span }: Spanned,
  analysis: Analysis,
): void {
  const text = given.kind === 'literal' && given.value;
  if (typeof text !== 'string' || !isImpossibleTime(text, type)) return;
  analysis.note({
    cause: 'impossible-time',
    message: `'${text.slice(0, 40)}' is no real ${type.kind.toUpperCase()}. ${impossibleTimeOutcome(text, type)}`,
    span,
  });
}
