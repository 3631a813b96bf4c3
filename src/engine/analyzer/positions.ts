import type { ExpressionNode } from '../syntax/tree/query.ts';
import type { Analysis } from './analysis.ts';

/** The index of the selected column that a number such as the 2 of `ORDER BY 2` stands for. */
export function positionIn(
  node: ExpressionNode,
  columns: number,
  clause: 'Group' | 'Order',
  analysis: Analysis,
): number | undefined {
  if (node.kind !== 'number' || node.suffix || !/^\d+$/.test(node.digits)) return undefined;
  const position = Number(node.digits);
  if (position >= 1 && position <= columns) return position - 1;
  throw analysis.error(`Invalid position alias in ${clause} By`, {
    code: clause === 'Group' ? 10220 : 10221,
    span: node.span,
    explanation: `There is no column ${position}: the select list is numbered from 1 to ${columns}.`,
  });
}
