import { bindTotal } from '../functions/aggregates/totals.ts';
import { passThrough, projected } from '../plan/build.ts';
import { columnFor, idsOf, readsOnly } from '../plan/columns.ts';
import { matchConditions } from '../plan/conditions.ts';
import { columnsIn, isVolatile, literal, operation } from '../plan/expression.ts';
import type { Aggregate, AggregateCall, Join, Plan } from '../plan/plan.ts';
import { expressionsOf, mapChildren } from '../plan/traverse.ts';
import { BIGINT, isIntegral } from '../types/type.ts';
import type { Estimator } from './estimator.ts';
import { joinUnder } from './join-graph.ts';

const LEAST_ROWS = 50_000;

/** The early groups must be this many times fewer than the rows that would come out of the join. */
const LEAST_GAIN = 8;

/** More early groups miss the processor's cache, which pays only if the final groups would too. */
const CACHED_GROUPS = 30_000;

/** A total of up to 28 digits has room for ten more, so a part of it cannot overflow. */
const MOST_DIGITS = 28;

/** Whether an aggregate can be computed exactly from partial results. Sums of doubles would round differently. */
function hasParts({ name, distinct, args }: AggregateCall): boolean {
  if (distinct || name !== 'sum') return !distinct && ['count', 'min', 'max'].includes(name);
  const { type } = args[0]!;
  return isIntegral(type) || (type.kind === 'decimal' && type.precision <= MOST_DIGITS);
}

function groupedEarly(
  plan: Aggregate,
  join: Join,
  side: 'left' | 'right',
  estimator: Estimator,
): Plan | undefined {
  const ids = idsOf(join[side]);
  // A left join pads with NULL rows, so there only aggregates of plain columns, which ignore NULL, can move.
  const isPadded = join.type === 'left' && side === 'right';
  const fits = ({ args }: AggregateCall): boolean =>
    args.every((argument) => readsOnly(argument, ids)) &&
    (!isPadded || (args.length > 0 && args.every(({ kind }) => kind === 'column')));
  if (!plan.aggregates.every(fits)) return undefined;
  const needed = columnsIn([...plan.keys.map(({ expression }) => expression), ...matchConditions(join)]);
  const keys = [...needed.values()].filter(({ id }) => ids.has(id)).map(passThrough);
  const parts = plan.aggregates.map((call) => ({ ...call, column: columnFor(call.column) }));
  const early: Aggregate = { kind: 'aggregate', input: join[side], keys, aggregates: parts };
  const rows = Math.min(estimator.rows(join), estimator.rows(join[side]));
  if (keys.length === 0 || rows < LEAST_ROWS || estimator.rows(early) * LEAST_GAIN > rows) return undefined;
  if (estimator.rows(early) > Math.max(CACHED_GROUPS, LEAST_GAIN * estimator.rows(plan))) return undefined;

  const wholes = plan.aggregates.map((call, at): AggregateCall => {
    const args = [parts[at]!.column];
    if (call.name !== 'count') return { ...call, args };
    return {
      ...call,
      column: columnFor(call.column),
      name: 'sum',
      args,
      bound: { parameters: [BIGINT], ...bindTotal(BIGINT) },
    };
  });
  const results = plan.aggregates.map(({ name, column }, at) =>
    name === 'count'
      ? { column, expression: operation('coalesce', [wholes[at]!.column, literal(0, BIGINT)], BIGINT) }
      : passThrough(column),
  );
  return projected({ ...plan, input: { ...join, [side]: early }, aggregates: wholes }, [
    ...plan.keys.map(({ column }) => passThrough(column)),
    ...results,
  ]);
}

/**
 * Adds up one side of a join by its join key first, where that leaves far fewer rows to join.
 *
 *     Aggregate sum(s.n) by c.city    =>  Aggregate sum(part) by c.city
 *       Join on s.shop = c.id               Join on s.shop = c.id
 *         Scan sales s                        Aggregate sum(s.n) AS part by s.shop
 *         Scan shops c                          Scan sales s
 *                                             Scan shops c
 */
export function aggregateBelowJoins(written: Plan, estimator: Estimator): Plan {
  const plan = mapChildren(written, (input) => aggregateBelowJoins(input, estimator));
  if (plan.kind !== 'aggregate' || plan.aggregates.length === 0 || !plan.aggregates.every(hasParts))
    return plan;
  const join = joinUnder(plan.input);
  if ((join?.type !== 'inner' && join?.type !== 'left') || expressionsOf(plan).some(isVolatile)) return plan;
  return groupedEarly(plan, join, 'left', estimator) ?? groupedEarly(plan, join, 'right', estimator) ?? plan;
}
