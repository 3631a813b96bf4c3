import { assign, filtered, joined, passThrough, projected } from '../plan/build.ts';
import { allOf, anyOf, isNull, not, TRUE } from '../plan/conditions.ts';
import type { Expression } from '../plan/expression.ts';
import { columnsOf } from '../plan/plan.ts';
import type { ExpressionNode, Source, UniqueJoin } from '../syntax/tree/query.ts';
import type { Analysis } from './analysis.ts';
import { applyBuiltIn } from './binding.ts';
import { analyzeExpression } from './expression.ts';
import { sideBySide } from './joins.ts';
import type { Relation } from './scope.ts';

interface Keyed extends Relation {
  readonly keys: readonly Expression[];
}

/** The table's rows with their keys, and a condition that holds unless a join has padded them. */
function keyedInput(
  { plan, scope }: Relation,
  written: readonly ExpressionNode[],
  analysis: Analysis,
): Keyed & { readonly isPresent: Expression } {
  const keys = written.map((key) => assign(analyzeExpression(key, { analysis, name: 'UNIQUEJOIN', scope })));
  const presence = assign(TRUE);
  return {
    plan: projected(plan, [...columnsOf(plan).map(passThrough), ...keys, presence]),
    scope,
    keys: keys.map(({ column }) => column),
    isPresent: not(isNull(presence.column)),
  };
}

/** A full join of all the tables on one key, less the rows that UNIQUEJOIN does not keep. */
export function analyzeUniqueJoin(
  node: UniqueJoin,
  analyzeInput: (source: Source) => Relation,
  analysis: Analysis,
): Relation {
  analysis.checkLimit(node.inputs.length, 'tablesInFrom', node.span);
  const inputs = node.inputs.map(({ source, keys }) => keyedInput(analyzeInput(source), keys, analysis));
  const { plan, scope } = inputs.slice(1).reduce<Keyed>((left, right, at) => {
    const site = node.inputs[at + 1]!;
    if (right.keys.length !== left.keys.length) {
      throw analysis.error('Tables with different or invalid number of keys in UNIQUEJOIN', {
        span: site.span,
      });
    }
    const ofEachPair = (name: string): Expression[] =>
      left.keys.map((key, i) => applyBuiltIn(name, [key, right.keys[i]!], site, analysis));
    const join = joined('full', left.plan, right.plan, ofEachPair('='));
    const keys = ofEachPair('coalesce').map((key) => assign(key));
    return {
      plan: projected(join, [...columnsOf(join).map(passThrough), ...keys]),
      scope: sideBySide(left.scope, right.scope, site, analysis),
      keys: keys.map(({ column }) => column),
    };
  }, inputs[0]!);
  const present = inputs.map(({ isPresent }) => isPresent);
  const preserved = present.filter((_, at) => node.inputs[at]!.preserve);
  return { plan: filtered(plan, [preserved.length > 0 ? anyOf(preserved) : allOf(present)]), scope };
}
