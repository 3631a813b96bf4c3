import type { Column, Expression } from '../plan/expression.ts';
import type { Spanned } from '../syntax/tree/name.ts';
import { BOOLEAN } from '../types/type.ts';
import type { Analysis } from './analysis.ts';

/**
 * Whether a subquery gave any NULL, from the counts of its rows and of its values. Only the data can tell, so the
 * fact is reported while the query runs.
 */
export function nullsAmongCandidates(
  rows: Column,
  values: Column,
  { span }: Spanned,
  analysis: Analysis,
): Expression {
  let isReported = false;
  const body = (all: number, known: number): boolean => {
    if (all > known && !isReported) {
      isReported = true;
      analysis.report({ kind: 'subquery-gave-nulls', count: all - known, span });
    }
    return all > known;
  };
  return { kind: 'call', name: 'has_nulls', args: [rows, values], type: BOOLEAN, body };
}
