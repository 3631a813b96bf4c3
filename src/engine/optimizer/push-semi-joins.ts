import { idsOf, readsAny } from '../plan/columns.ts';
import { matchConditions } from '../plan/conditions.ts';
import { isVolatile } from '../plan/expression.ts';
import type { Join, Plan } from '../plan/plan.ts';
import { rewriteUp } from '../plan/traverse.ts';
import type { Estimator } from './estimator.ts';
import { innerJoinUnder } from './join-graph.ts';

/** Pushes the semi or anti join `test` down to the one table of `input` that it reads, if that pays. */
function sink(test: Join, input: Plan, estimator: Estimator): Plan | undefined {
  const join = innerJoinUnder(input);
  if (!join) {
    const rows = estimator.rows(input);
    const isSelective = test.type === 'semi' && estimator.rows(test.right) < rows;
    return isSelective || rows <= estimator.rows(test.left) ? { ...test, left: input } : undefined;
  }
  const conditions = matchConditions(test);
  const [side, other] = (['left', 'right'] as const).filter((each) => {
    const ids = idsOf(join[each]);
    return conditions.some((condition) => readsAny(condition, ids));
  });
  const sunk = side && !other && sink(test, join[side], estimator);
  return sunk ? { ...join, [side]: sunk } : undefined;
}

/**
 * IN and EXISTS test the table that they are about before it is joined, unless the joins would leave fewer rows to
 * look for in a large subquery.
 *
 *     Semi join on t.a = v.a    =>  Join on t.k = u.k
 *       Join on t.k = u.k             Semi join on t.a = v.a
 *         Scan t                        Scan t
 *         Scan u                        Scan v
 *       Scan v                        Scan u
 */
export function pushSemiJoins(plan: Plan, estimator: Estimator): Plan {
  return rewriteUp(plan, (operator) => {
    if (operator.kind !== 'join' || (operator.type !== 'semi' && operator.type !== 'anti')) return operator;
    if (!innerJoinUnder(operator.left) || matchConditions(operator).some(isVolatile)) return operator;
    return sink(operator, operator.left, estimator) ?? operator;
  });
}
