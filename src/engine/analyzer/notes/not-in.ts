import type { Column, Expression } from '../../plan/expression.ts';
import type { Spanned } from '../../syntax/tree/name.ts';
import { BOOLEAN } from '../../types/type.ts';
import type { Analysis } from '../analysis.ts';

/**
 * Whether a subquery gave any NULL, from the counts of its rows and of its values. Only the data can tell, so the
 * note about it is made while the query runs.
 */
export function nullsAmongCandidates(
  rows: Column,
  values: Column,
  { span }: Spanned,
  analysis: Analysis,
): Expression {
  let isNoted = false;
  const body = (all: number, known: number): boolean => {
    if (all > known && !isNoted) {
      isNoted = true;
      const nulls = all - known === 1 ? 'a NULL' : `${(all - known).toLocaleString('en')} NULLs`;
      analysis.note({
        cause: 'not-in-null',
        message: `The subquery gives ${nulls}. Any value might equal an unknown one, so NOT IN is never true, and IN is never false. Add IS NOT NULL to the subquery's WHERE, or use NOT EXISTS.`,
        span,
      });
    }
    return all > known;
  };
  return { kind: 'call', name: 'has_nulls', args: [rows, values], type: BOOLEAN, body };
}
