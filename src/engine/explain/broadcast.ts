import { holdsLeft } from '../execution/join/matcher.ts';
import type { Join } from '../plan/plan.ts';

export type Side = 'left' | 'right';

/**
 * The side of a join that is copied to every mapper, or nothing if both sides are shuffled to reducers. It is the side
 * that Skep holds in memory, unless the join must know which of that side's rows had no match: no one mapper can tell.
 */
export function broadcastSide(join: Join, convertsJoins: boolean): Side | undefined {
  if (!convertsJoins) return undefined;
  if (holdsLeft(join)) return join.type === 'inner' || join.type === 'right' ? 'left' : undefined;
  return join.type === 'right' || join.type === 'full' ? undefined : 'right';
}
