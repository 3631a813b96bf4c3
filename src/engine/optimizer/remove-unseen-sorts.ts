import type { Plan } from '../plan/plan.ts';
import { rewriteBySeenOrder } from './seen-order.ts';

/**
 * Drops each sort whose order cannot show, such as the key order of a GROUP BY that is grouped or sorted again.
 *
 *     Sort by n             =>  Sort by n
 *       Sort by k                 Aggregate by k
 *         Aggregate by k
 */
export function removeUnseenSorts(plan: Plan): Plan {
  return rewriteBySeenOrder(plan, (operator, isSeen) => {
    if (isSeen) return operator;
    if (operator.kind === 'window') return { ...operator, isUnordered: true };
    return operator.kind === 'sort' ? operator.input : operator;
  });
}
