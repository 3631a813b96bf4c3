// Checks for calls and operators that give NULL where a value was expected.
import { allOf, isNull, not } from '../../plan/conditions.ts';
import type { Expression } from '../../plan/expression.ts';
import { quoteText } from '../../syntax/quote.ts';
import { type Check, holds } from './check.ts';
import { howMany, named, shortened } from './hit-wording.ts';

export function divisionByZero(division: Expression): Check | undefined {
  if (division.kind !== 'operation' || (division.operator !== '/' && division.operator !== '%'))
    return undefined;
  const [dividend, divisor] = division.args as [Expression, Expression];
  if (divisor.kind === 'literal') return undefined;
  return {
    condition: allOf([holds('is zero', [divisor], (value: number) => value === 0), not(isNull(dividend))]),
    sign: 'zeroDivisor',
    shown: [],
    note: (hits) => ({
      cause: 'division-by-zero',
      message: `${named(division)} divides by zero in ${howMany(hits, 'row')}. Hive makes NULL of those, which sum and avg then leave out.`,
    }),
  };
}

/** `get_json_object` finds nothing, and the text has the path's last key in other capitals. */
export function keyInOtherCase(call: Expression): Check | undefined {
  if (call.kind !== 'call' || call.name !== 'get_json_object') return undefined;
  const [document, path] = call.args as [Expression, Expression];
  const key = path.kind === 'literal' && /\.(\w+)[^.]*$/.exec((path.value as string | null) ?? '')?.[1];
  if (!key) return undefined;
  const pattern = new RegExp(`"(${key})"\\s*:`, 'i');
  const spelling = (text: string): string =>
    text.includes(`"${key}"`) ? key : (pattern.exec(text)?.[1] ?? key);
  return {
    condition: allOf([
      holds('has key in other case', [document], (text: string) => spelling(text) !== key),
      isNull(call),
    ]),
    sign: 'noValue',
    shown: [document],
    note: (hits) => {
      const first = hits.examples[0]![0] as string;
      return {
        cause: 'json-path',
        message: `get_json_object gave NULL in ${howMany(hits, 'row')} whose key is ${spelling(first)}, not ${key}: capitals count. The first is ${quoteText(shortened(first))}.`,
      };
    },
  };
}
