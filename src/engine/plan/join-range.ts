import { storageFor } from '../columns/vector.ts';
import { comesFrom, idsOf } from './columns.ts';
import { conjunctsOf } from './conditions.ts';
import { type Expression, isVolatile } from './expression.ts';
import { keyOf } from './identity.ts';
import type { Join } from './plan.ts';

/** A join's condition demands that a value of one side lies between two of the other. */
export interface JoinRange {
  readonly value: Expression;
  readonly low: Expression;
  readonly high: Expression;
}

/** For a join without keys, a range whose ends come from the `ends` side. */
export function joinRangeOf(join: Join, ends: 'left' | 'right'): JoinRange | undefined {
  if (join.keys.length > 0) return undefined;
  const [own, other] = [idsOf(join[ends]), idsOf(join[ends === 'left' ? 'right' : 'left'])];
  const orders = conjunctsOf(join.condition).flatMap((term) => {
    if (term.kind !== 'operation' || !/^[<>]=?$/.test(term.operator) || isVolatile(term)) return [];
    const [less, greater] = term.operator.startsWith('<') ? term.args : term.args.toReversed();
    return storageFor(less!.type) ? [{ less: less!, greater: greater! }] : [];
  });
  for (const { less: low, greater: value } of orders) {
    if (!comesFrom(low, own) || !comesFrom(value, other)) continue;
    const high = orders.find(({ less, greater }) => keyOf(less) === keyOf(value) && comesFrom(greater, own));
    if (high) return { value, low, high: high.greater };
  }
  return undefined;
}
