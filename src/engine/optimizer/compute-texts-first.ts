import { assign, passThrough, projected } from '../plan/build.ts';
import { columnsIn, type Expression } from '../plan/expression.ts';
import type { AggregateCall, Assignment, Plan } from '../plan/plan.ts';
import { expressionsOf, rewriteUp } from '../plan/traverse.ts';
import { isText } from '../types/type.ts';

function isExtremeOfComputedText({ name, args: [value] }: AggregateCall): boolean {
  return (name === 'min' || name === 'max') && value!.kind === 'call' && isText(value!.type);
}

function computeFirst(plan: Plan): Plan {
  if (plan.kind !== 'aggregate' || plan.input.kind === 'expand') return plan;
  const computed: Assignment[] = [];
  const columnFor = (value: Expression): Expression => computed[computed.push(assign(value)) - 1]!.column;
  const aggregates = plan.aggregates.map((call) =>
    isExtremeOfComputedText(call) ? { ...call, args: call.args.map(columnFor) } : call,
  );
  if (computed.length === 0) return plan;
  const upper = { ...plan, aggregates };
  const read = columnsIn(expressionsOf(upper));
  for (const { column } of computed) read.delete(column.id);
  return { ...upper, input: projected(plan.input, [...computed, ...Array.from(read.values(), passThrough)]) };
}

/**
 * `min` and `max` compare a column of text as bytes, but would make a string of each row for a function's result.
 *
 *     Aggregate max(lower(a))    =>  Aggregate max(x)
 *       Scan t                         Project lower(a) AS x
 *                                        Scan t
 */
export function computeTextsFirst(plan: Plan): Plan {
  return rewriteUp(plan, computeFirst);
}
