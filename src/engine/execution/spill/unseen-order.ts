import { methodFor } from '../../compiler/templates/accumulate.ts';
import { type Expression, isVolatile } from '../../plan/expression.ts';
import type { AggregateCall, Plan } from '../../plan/plan.ts';
import { childrenOf, expressionsOf } from '../../plan/traverse.ts';

/** A sum of fractions is not among these, since its last digits depend on the order of adding. */
export function ignoresOrder(call: AggregateCall): boolean {
  return ['count', 'min', 'max'].includes(call.name) || methodFor(call) === 'exact-sum';
}

/** Whether no two rows of a plan are equal in the columns `values`, as those hold all the keys of its groups. */
function areUnique(plan: Plan, values: readonly Expression[]): boolean {
  const ids = new Set(values.flatMap((value) => (value.kind === 'column' ? [value.id] : [])));
  if (plan.kind === 'aggregate') return plan.keys.every(({ column }) => ids.has(column.id));
  if (plan.kind === 'filter') return areUnique(plan.input, values);
  if (plan.kind !== 'project') return false;
  const sources = plan.assignments.flatMap(({ column, expression }) =>
    ids.has(column.id) ? [expression] : [],
  );
  return areUnique(plan.input, sources);
}

function seesInputOrder(plan: Plan, isSeen: boolean): boolean {
  if (expressionsOf(plan).some(isVolatile)) return true;
  if (plan.kind === 'aggregate')
    return !plan.aggregates.every(ignoresOrder) || (isSeen && plan.keys.length > 0);
  if (plan.kind === 'sort')
    return !areUnique(
      plan.input,
      plan.keys.map(({ expression }) => expression),
    );
  if (plan.kind === 'project') return isSeen || plan.sharedAs !== undefined;
  return isSeen || !['filter', 'join', 'union', 'expand', 'generate'].includes(plan.kind);
}

/**
 * The operators whose row order can change nothing in the answer, such as a join under `count(*)`. Unlike the
 * optimiser's rule for sorts, this counts the order of ties and the last digit of a sum as part of the answer.
 */
export function operatorsWithUnseenOrder(root: Plan): Set<Plan> {
  const unseen = new Set<Plan>();
  const visit = (plan: Plan, isSeen: boolean): void => {
    if (!isSeen) unseen.add(plan);
    const isInputSeen = seesInputOrder(plan, isSeen);
    for (const input of childrenOf(plan)) visit(input, isInputSeen);
  };
  visit(root, true);
  return unseen;
}
