import type { Batch } from '../../columns/batch.ts';
import { Scratch } from '../../columns/scratch.ts';
import { withoutFreeCasts } from '../../compiler/evaluate.ts';
import { positionOf } from '../../compiler/row-loop.ts';
import type { Column, Expression } from '../../plan/expression.ts';
import { type Assignment, columnsOf, type Join, type Plan } from '../../plan/plan.ts';
import type { Encoder } from '../keys/encoder.ts';

/**
 * The values that a join holds for one of its keys. Handed down the side that streams, it drops rows that cannot
 * match before other joins and aggregates spend work on them.
 */
export interface KeyFilter {
  readonly column: Column;
  readonly values: Encoder;
  /** Whether such work lies between here and the join. If none does, the join itself drops the rows as cheaply. */
  readonly savesWork: boolean;
}

/** A filter that still keeps this share of the rows after a fair trial is given up. */
const USELESS_SHARE = 0.6;
const TRIAL_ROWS = 100_000;

export function keyFilterOn(key: Expression, values: Encoder, savesWork: boolean): KeyFilter[] {
  const column = withoutFreeCasts(key);
  return column.kind === 'column' ? [{ column, values, savesWork }] : [];
}

/** The filters whose column an input has. */
export function filtersFor(input: Plan, filters: readonly KeyFilter[]): KeyFilter[] {
  if (filters.length === 0) return [];
  const ids = new Set(columnsOf(input).map(({ id }) => id));
  return filters.filter(({ column }) => ids.has(column.id));
}

function throughAssignments(
  filter: KeyFilter,
  assignments: readonly Assignment[],
  savesWork: boolean,
): KeyFilter[] {
  const source = assignments.find(({ column }) => column.id === filter.column.id);
  return source ? keyFilterOn(source.expression, filter.values, savesWork) : [];
}

/** Dropping rows from the side that an outer join pads with NULLs would change the other side's rows. */
function throughJoin(filter: KeyFilter, { type, left, right }: Join): KeyFilter[] {
  const sides = type === 'inner' ? [left, right] : type === 'right' ? [right] : type === 'full' ? [] : [left];
  return sides.flatMap((side) => filtersFor(side, [{ ...filter, savesWork: true }]));
}

/** The filter as it applies to an operator's input; nothing if it must stay above the operator. */
export function handDown(filter: KeyFilter, plan: Plan): KeyFilter[] {
  switch (plan.kind) {
    case 'filter':
      return [filter];
    case 'project':
      return throughAssignments(filter, plan.assignments, filter.savesWork);
    case 'aggregate':
      return throughAssignments(filter, plan.keys, true);
    case 'join':
      return throughJoin(filter, plan);
    default:
      return [];
  }
}

/** Compacts `ids` into the rows that have one, and returns how many do. */
export function keepPresent(ids: Int32Array): number {
  let count = 0;
  for (let row = 0; row < ids.length; row++) {
    const isPresent = ~ids[row]! >>> 31;
    ids[count] = row;
    count = (count + isPresent) | 0;
  }
  return count;
}

export function applyKeyFilter(
  { column, values }: KeyFilter,
  columns: readonly Column[],
): (batch: Batch) => Batch {
  const position = positionOf(column, columns);
  const scratch = new Scratch();
  let [seen, kept] = [0, 0];
  return (batch) => {
    if (seen > TRIAL_ROWS && kept > seen * USELESS_SHARE) return batch;
    const rows = scratch.integers(batch.length);
    values.encode(batch.column(position), rows, false);
    const count = keepPresent(rows);
    seen += batch.length;
    kept += count;
    return count === batch.length ? batch : batch.take(rows.slice(0, count));
  };
}
