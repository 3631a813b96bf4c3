import type { Expression } from '../plan/expression.ts';
import { isText } from '../types/type.ts';

const CALL = 10;
const TEXT_COLUMN = 2;

/** The highest cost of an expression that may be inlined. It stops nested subqueries from multiplying the work. */
export const MOST_INLINED_COST = 400;

/** A rough measure of the work for one row, where an operation on numbers is 1. */
export function costOf(expression: Expression): number {
  if (expression.kind === 'literal') return 0;
  if (expression.kind === 'column') return isText(expression.type) ? TEXT_COLUMN : 1;
  const readsText = expression.kind === 'cast' && isText(expression.args[0].type);
  const own = expression.kind === 'call' || readsText ? CALL : 1;
  return (expression.args as readonly Expression[]).reduce((sum, argument) => sum + costOf(argument), own);
}
