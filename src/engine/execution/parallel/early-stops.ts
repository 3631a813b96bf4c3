import type { Plan } from '../../plan/plan.ts';
import { childrenOf } from '../../plan/traverse.ts';
import { holdsLeft } from '../join/matcher.ts';

/** The inputs that an operator reads only as far as its own rows are asked for. */
function streamedInputs(plan: Plan): readonly Plan[] {
  if (plan.kind === 'join') return [holdsLeft(plan) ? plan.right : plan.left];
  const gathers =
    plan.kind === 'sort' ||
    plan.kind === 'window' ||
    (plan.kind === 'aggregate' && plan.aggregates.length > 0);
  return gathers ? [] : childrenOf(plan);
}

/** The operators that a LIMIT may stop before their last row. Working ahead of them may be wasted. */
export function stoppedEarly(root: Plan): ReadonlySet<Plan> {
  const found = new Set<Plan>();
  const pending = [root];
  for (const plan of pending) {
    if (plan.kind === 'limit' || found.has(plan)) for (const input of streamedInputs(plan)) found.add(input);
    for (const input of childrenOf(plan)) pending.push(input);
  }
  return found;
}
