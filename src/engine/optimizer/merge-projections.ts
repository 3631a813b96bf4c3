import { definitionsOf, projected } from '../plan/build.ts';
import { argumentsOf, type Expression, isVolatile } from '../plan/expression.ts';
import { substitute } from '../plan/identity.ts';
import { columnsOf, type Plan, type Project } from '../plan/plan.ts';
import { rewriteUp } from '../plan/traverse.ts';
import { costOf, MOST_INLINED_COST } from './cost.ts';

function countUses(expression: Expression, uses: Map<number, number>): void {
  if (expression.kind === 'column') uses.set(expression.id, (uses.get(expression.id) ?? 0) + 1);
  for (const argument of argumentsOf(expression)) countUses(argument, uses);
}

/** Whether two projections can merge without computing anything twice. */
function canMerge(outer: Project, inner: Project): boolean {
  const uses = new Map<number, number>();
  for (const { expression } of outer.assignments) countUses(expression, uses);
  return inner.assignments.every(
    ({ column, expression }) =>
      expression.kind === 'column' ||
      expression.kind === 'literal' ||
      ((uses.get(column.id) ?? 0) <= 1 && !isVolatile(expression) && costOf(expression) <= MOST_INLINED_COST),
  );
}

function changesNothing({ input, assignments }: Project): boolean {
  const columns = columnsOf(input);
  const passes = assignments.every(
    ({ column, expression }, i) =>
      expression.kind === 'column' && expression.id === column.id && columns[i]?.id === column.id,
  );
  return passes && columns.length === assignments.length;
}

function merge(plan: Plan): Plan {
  if (plan.kind !== 'project') return plan;
  const { input, assignments } = plan;
  if (changesNothing(plan)) return input;
  if (input.kind !== 'project' || !canMerge(plan, input)) return plan;
  const definitions = definitionsOf(input.assignments);
  return projected(
    input.input,
    assignments.map(({ column, expression }) => ({
      column,
      expression: substitute(expression, definitions),
    })),
  );
}

/**
 * Makes one projection of two in a row, and drops one that changes nothing.
 *
 *     Project x + 1           =>  Project a * 2 + 1
 *       Project a * 2 AS x          Scan t
 *         Scan t
 */
export function mergeProjections(plan: Plan): Plan {
  return rewriteUp(plan, merge);
}
