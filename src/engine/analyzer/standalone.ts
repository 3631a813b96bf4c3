import type { Column, Expression } from '../plan/expression.ts';
import type { ExpressionNode } from '../syntax/tree/query.ts';
import type { AnalysisContext } from './context.ts';
import { analyzeExpression } from './expression.ts';
import { startAnalysis } from './query.ts';
import { Scope } from './scope.ts';

/**
 * An expression outside any query, such as a constraint or the body of a macro. It sees `columns` by their names,
 * and holds no aggregate and no subquery. `place` names it in messages: `a CHECK constraint`.
 */
export function analyzeStandalone(
  node: ExpressionNode,
  columns: readonly Column[],
  place: string,
  context: AnalysisContext,
): Expression {
  return analyzeExpression(node, { analysis: startAnalysis(context), name: place, scope: Scope.of(columns) });
}
