import type { Expression } from '../plan/expression.ts';
import type { Spanned } from '../syntax/tree/name.ts';
import type { Analysis } from './analysis.ts';

const COMPARISONS = new Set(['=', '<>', '<=>', '<', '<=', '>', '>=']);

/** A BIGINT beside a STRING or a DOUBLE is compared as a DOUBLE, which loses digits. Strict mode refuses that. */
export function checkTypeSafety(
  operator: string,
  operands: readonly Expression[],
  { span }: Spanned,
  analysis: Analysis,
): void {
  if (!COMPARISONS.has(operator) || !operands.some(({ type }) => type.kind === 'bigint')) return;
  const other = operands.find(({ type }) => type.kind === 'string' || type.kind === 'double');
  if (!other || analysis.context.setting('hive.mapred.mode')?.toLowerCase() !== 'strict') return;
  throw analysis.error('Unsafe compares between different types are disabled for safety reasons.', {
    span,
    explanation: `This compares a BIGINT with a ${other.type.kind.toUpperCase()}. CAST one of them, or run SET hive.mapred.mode=nonstrict;`,
  });
}
