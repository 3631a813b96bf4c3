import { assign, passThrough, projected } from '../plan/build.ts';
import { argumentsOf, columnsIn, type Expression, isVolatile } from '../plan/expression.ts';
import { keyOf, replaceParts } from '../plan/identity.ts';
import type { Plan } from '../plan/plan.ts';
import { expressionsOf, mapExpressions, rewriteUp } from '../plan/traverse.ts';
import { isText } from '../types/type.ts';
import type { Estimator } from './estimator.ts';

/** The operators that may skip every operand but their first. */
const LAZY = new Set(['case', 'coalesce', 'and', 'or']);

/** A text column is held as a dictionary when each value is used about this often. */
const USES_OF_AN_ENTRY = 4;

/** The largest calls that are made more than once for every row. */
function repeatedCalls(expressions: readonly Expression[]): Expression[] {
  const seen = new Set<string>();
  const repeated = new Map<string, Expression>();
  const visit = (expression: Expression): void => {
    if (expression.kind === 'call' && !isVolatile(expression)) {
      const key = keyOf(expression);
      if (seen.has(key)) return void repeated.set(key, expression);
      seen.add(key);
    }
    const isLazy = expression.kind === 'operation' && LAZY.has(expression.operator);
    argumentsOf(expression)
      .slice(0, isLazy ? 1 : undefined)
      .forEach(visit);
  };
  expressions.forEach(visit);
  return [...repeated.values()];
}

/** What depends on one dictionary column is worked out once for each entry. A list in between would undo that. */
function isCheapByEntry(call: Expression, input: Plan, estimator: Estimator): boolean {
  const [column, other] = columnsIn([call]).values();
  if (!column || other || !isText(column.type) || isText(call.type)) return false;
  estimator.rows(input);
  return estimator.domain([column]) * USES_OF_AN_ENTRY <= estimator.smallestTable([column]);
}

function share(plan: Plan, estimator: Estimator): Plan {
  if (plan.kind !== 'project' && plan.kind !== 'aggregate') return plan;
  const calls = repeatedCalls(expressionsOf(plan)).filter(
    (call) => !isCheapByEntry(call, plan.input, estimator),
  );
  if (calls.length === 0) return plan;
  const shared = calls.map((call) => assign(call, '_shared'));
  const columns = new Map(shared.map(({ column, expression }) => [keyOf(expression), column]));
  const upper = mapExpressions(plan, (expression) => replaceParts(expression, columns));
  const read = columnsIn(expressionsOf(upper));
  const computed = shared.filter(({ column }) => read.delete(column.id));
  return { ...upper, input: projected(plan.input, [...computed, ...Array.from(read.values(), passThrough)]) };
}

/**
 * Computes the `split(line, ',')` of `split(line, ',')[0], split(line, ',')[1]` once for each row.
 *
 *     Project f(a)[0], f(a)[1]    =>  Project x[0], x[1]
 *       Scan t                          Project f(a) AS x
 *                                         Scan t
 */
export function shareRepeatedCalls(plan: Plan, estimator: Estimator): Plan {
  return rewriteUp(plan, (operator) => share(operator, estimator));
}
