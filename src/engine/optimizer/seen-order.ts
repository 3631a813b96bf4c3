import type { Plan } from '../plan/plan.ts';
import { mapChildren } from '../plan/traverse.ts';

const IGNORE_ORDER = new Set(['count', 'sum', 'avg', 'min', 'max']);

function seesInputOrder(plan: Plan, isSeen: boolean): boolean {
  switch (plan.kind) {
    case 'limit':
    case 'transform':
      return true;
    case 'aggregate':
      return plan.aggregates.some(({ name }) => !IGNORE_ORDER.has(name));
    case 'window':
      return plan.orderBy.length === 0;
    case 'sort':
      return false;
    default:
      return isSeen;
  }
}

/** Applies `rewrite` to every operator, inputs first, and tells it whether the order of its rows can show. */
export function rewriteBySeenOrder(root: Plan, rewrite: (plan: Plan, isSeen: boolean) => Plan): Plan {
  const visit = (plan: Plan, isSeen: boolean): Plan => {
    const isInputSeen = seesInputOrder(plan, isSeen);
    const visitInput = (input: Plan): Plan =>
      visit(input, isInputSeen && (plan.kind !== 'join' || input === plan.left));
    return rewrite(mapChildren(plan, visitInput), isSeen);
  };
  return visit(root, true);
}
