import { passThrough, projected } from '../plan/build.ts';
import { columnFor } from '../plan/columns.ts';
import { type Expression, literal, operation } from '../plan/expression.ts';
import { type Aggregate, type Assignment, columnsOf, type Plan } from '../plan/plan.ts';

/**
 * Over no rows at all, `count` is 0, not NULL. Where `outerJoin` pads a missing group with NULLs, this puts in what
 * each aggregate gives for no rows.
 */
export function withEmptyResults(aggregate: Aggregate, outerJoin: (groups: Aggregate) => Plan): Plan {
  const restored = new Map<number, Assignment>();
  const aggregates = aggregate.aggregates.map((call) => {
    const { fold, returns } = call.bound;
    const empty = fold.result(fold.start());
    if (empty === null) return call;
    const padded = columnFor(call.column);
    const expression: Expression = operation('coalesce', [padded, literal(empty, returns)], returns);
    restored.set(padded.id, { column: call.column, expression });
    return { ...call, column: padded };
  });
  const plan = outerJoin({ ...aggregate, aggregates });
  if (restored.size === 0) return plan;
  return projected(
    plan,
    columnsOf(plan).map((column) => restored.get(column.id) ?? passThrough(column)),
  );
}
