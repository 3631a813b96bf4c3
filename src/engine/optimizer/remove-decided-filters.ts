import { conjunctsOf } from '../plan/conditions.ts';
import { columnsOf, type Plan } from '../plan/plan.ts';
import { rewriteUp } from '../plan/traverse.ts';

function remove(plan: Plan): Plan {
  if (plan.kind !== 'filter') return plan;
  const terms = conjunctsOf(plan.condition);
  if (terms.some((term) => term.kind === 'literal' && term.value !== true)) {
    return { kind: 'values', columns: columnsOf(plan), rows: [] };
  }
  return terms.every(({ kind }) => kind === 'literal') ? plan.input : plan;
}

/**
 * A filter that keeps every row goes, and one that keeps none takes its input with it.
 *
 *     Filter FALSE    =>  Values, with no rows
 *       Scan t
 */
export function removeDecidedFilters(plan: Plan): Plan {
  return rewriteUp(plan, remove);
}
