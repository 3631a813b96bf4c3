import type { Aggregate, Plan } from '../plan/plan.ts';
import { mapChildren } from '../plan/traverse.ts';

const IGNORE_ORDER = new Set(['count', 'sum', 'avg', 'min', 'max']);

function dependsOnOrder({ aggregates }: Aggregate): boolean {
  return aggregates.some(({ name }) => !IGNORE_ORDER.has(name));
}

/** `isSeen`: whether the order of this plan's rows can show in the result. */
function visit(plan: Plan, isSeen: boolean): Plan {
  if (plan.kind === 'sort' && !isSeen) return visit(plan.input, false);
  const isInputSeen = seesInputOrder(plan, isSeen);
  return mapChildren(plan, (input) =>
    visit(input, isInputSeen && (plan.kind !== 'join' || input === plan.left)),
  );
}

function seesInputOrder(plan: Plan, isSeen: boolean): boolean {
  switch (plan.kind) {
    case 'limit':
    case 'transform':
      return true;
    case 'aggregate':
      return dependsOnOrder(plan);
    case 'window':
      return plan.orderBy.length === 0;
    case 'sort':
      return false;
    default:
      return isSeen;
  }
}

/** Drops each sort whose order cannot show, such as the key order of a GROUP BY that is grouped or sorted again. */
export function removeUnseenSorts(plan: Plan): Plan {
  return visit(plan, true);
}
