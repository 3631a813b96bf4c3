import type { ScalarFunction } from '../functions/definition.ts';
import { isOperation } from '../plan/conditions.ts';
import { type Expression, operation } from '../plan/expression.ts';
import type { CallNode } from '../syntax/tree/query.ts';
import { sameType } from '../types/type.ts';
import type { Analysis } from './analysis.ts';
import { applyScalar } from './binding.ts';

/** `(a + b) + c` as one operation of three terms, if both additions have the same type. */
function widened(sum: Expression): Expression {
  if (!isOperation(sum, '+')) return sum;
  const [left, right] = sum.args as [Expression, Expression];
  return isOperation(left, '+') && sameType(left.type, sum.type)
    ? operation('+', [...left.args, right], sum.type)
    : sum;
}

/** A long sum is typed and added from the left like any other, but its tree stays shallow. */
export function analyzeLongSum(
  plus: ScalarFunction,
  terms: readonly Expression[],
  node: CallNode,
  analysis: Analysis,
): Expression {
  analysis.checkLimit(terms.length, 'arguments', node.span);
  return terms.reduce((sum, term, index) =>
    widened(applyScalar(plus, [sum, term], { span: node.span, args: [node, node.args[index]!] }, analysis)),
  );
}
