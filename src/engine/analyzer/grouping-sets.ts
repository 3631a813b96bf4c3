import { assign, joined, passThrough, projected } from '../plan/build.ts';
import { columnFor } from '../plan/columns.ts';
import { comparison } from '../plan/conditions.ts';
import { type Column, literal, operation } from '../plan/expression.ts';
import { type Aggregate, columnsOf, type Plan } from '../plan/plan.ts';
import { exactOf } from '../types/exact.ts';
import { BIGINT } from '../types/type.ts';
import type { Exact } from '../types/value.ts';
import { withEmptyResults } from './empty-input.ts';

/** For each key of GROUP BY, whether the set has it. */
export type GroupingSet = readonly boolean[];

export function rollupSets(keys: number): GroupingSet[] {
  return Array.from({ length: keys + 1 }, (_, left) =>
    Array.from({ length: keys }, (_, key) => key < keys - left),
  );
}

export function cubeSets(keys: number): GroupingSet[] {
  return Array.from({ length: 2 ** keys }, (_, id) =>
    Array.from({ length: keys }, (_, key) => (id >> (keys - 1 - key)) % 2 === 0),
  );
}

/** GROUPING__ID has a bit for each key, the first key highest, set where the key is left out. */
export function groupingId(set: GroupingSet): Exact {
  return exactOf(
    BigInt.asIntN(
      64,
      set.reduce((bits, present) => bits * 2n + (present ? 0n : 1n), 0n),
    ),
  );
}

/** The grand total has a row even when the input has none. */
function withGrandTotal(aggregate: Aggregate, id: Column, total: Exact): Plan {
  const [found, wanted] = [columnFor(id), columnFor(id)];
  const keys = aggregate.keys.map((key) => (key.column === id ? { ...key, column: found } : key));
  const totalRow: Plan = { kind: 'values', columns: [wanted], rows: [[literal(total, BIGINT)]] };
  const plan = withEmptyResults({ ...aggregate, keys }, (groups) =>
    joined('full', groups, totalRow, [comparison('=', found, wanted)]),
  );
  return projected(plan, [
    ...columnsOf(plan).map(passThrough),
    { column: id, expression: operation('coalesce', [found, wanted], BIGINT) },
  ]);
}

/** The aggregate, run for each of the sets. It also puts out `id`. */
export function aggregateBySets(aggregate: Aggregate, sets: readonly GroupingSet[], id: Column): Plan {
  const keys = [...aggregate.keys, { column: id, expression: id }];
  const copies = keys.map(({ column }) => assign(column).column);
  const input: Plan = {
    kind: 'expand',
    input: aggregate.input,
    columns: copies,
    sets: sets.map((set) => [
      ...aggregate.keys.map(({ expression }, key) =>
        set[key] ? expression : literal(null, expression.type),
      ),
      literal(groupingId(set), BIGINT),
    ]),
  };
  const expanded = {
    ...aggregate,
    input,
    keys: keys.map(({ column }, i) => ({ column, expression: copies[i]! })),
  };
  const total = sets.find((set) => !set.includes(true));
  return total ? withGrandTotal(expanded, id, groupingId(total)) : expanded;
}
