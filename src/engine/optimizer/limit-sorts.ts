import type { Plan } from '../plan/plan.ts';
import { rewriteUp } from '../plan/traverse.ts';

function wanting(plan: Plan, rows: number): Plan {
  if (plan.kind === 'sort') return { ...plan, limit: Math.min(rows, plan.limit ?? Infinity) };
  return plan.kind === 'project' ? { ...plan, input: wanting(plan.input, rows) } : plan;
}

/**
 * Under a LIMIT, a sort keeps only the best rows so far, instead of sorting them all.
 *
 *     Limit 10       =>  Limit 10
 *       Sort by a          Sort by a, keeping 10
 */
export function limitSorts(plan: Plan): Plan {
  return rewriteUp(plan, (operator) =>
    operator.kind === 'limit'
      ? { ...operator, input: wanting(operator.input, operator.offset + operator.count) }
      : operator,
  );
}
