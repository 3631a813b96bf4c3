import { passThrough, projected } from '../plan/build.ts';
import { columnsIn, isVolatile } from '../plan/expression.ts';
import type { Assignment, Plan } from '../plan/plan.ts';
import { expressionsOf, rewriteUp } from '../plan/traverse.ts';

function defer(plan: Plan): Plan {
  if (plan.kind !== 'limit') return plan;
  const sort = plan.input.kind === 'sort' ? plan.input : undefined;
  const project = sort?.input ?? plan.input;
  if (project.kind !== 'project') return plan;
  const sortedBy = columnsIn(sort ? expressionsOf(sort) : []);
  const canWait = ({ column, expression }: Assignment): boolean =>
    'args' in expression && !sortedBy.has(column.id) && !isVolatile(expression);
  const deferred = new Set(project.assignments.filter(canWait));
  if (deferred.size === 0) return plan;
  const early = project.assignments.filter((assignment) => !deferred.has(assignment));
  const carried = columnsIn(Array.from(deferred, ({ expression }) => expression));
  for (const { column } of early) carried.delete(column.id);
  const input = projected(project.input, [...early, ...Array.from(carried.values(), passThrough)]);
  return projected(
    { ...plan, input: sort ? { ...sort, input } : input },
    project.assignments.map((assignment) =>
      deferred.has(assignment) ? assignment : passThrough(assignment.column),
    ),
  );
}

/**
 * Computes a selected value after LIMIT, for the few rows that are left, unless the sort needs it.
 *
 *     Limit 5                  =>  Project a, md5(b)
 *       Sort by a                    Limit 5
 *         Project a, md5(b)            Sort by a
 *                                        Project a, b
 */
export function deferProjections(plan: Plan): Plan {
  return rewriteUp(plan, defer);
}
