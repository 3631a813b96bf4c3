import type { Batch } from '../../columns/batch.ts';
import { asIntegers } from '../../columns/integers.ts';
import { Scratch } from '../../columns/scratch.ts';
import type { Vector } from '../../columns/vector.ts';
import { withoutFreeCasts } from '../../compiler/emit/cast.ts';
import { positionOf } from '../../plan/columns.ts';
import { type Column, type Expression, isVolatile } from '../../plan/expression.ts';
import { type Assignment, columnsOf, type Join, type Plan, type Union } from '../../plan/plan.ts';
import { expressionsOf } from '../../plan/traverse.ts';
import type { Encoder } from '../keys/encoder.ts';
import { IntegerSet } from './integer-set.ts';

export type KeyValues = IntegerSet | Encoder;

/**
 * A runtime filter: the values that a join's build side has for one key. Pushed down the streaming side, it drops
 * rows that cannot match before other joins and aggregates spend work on them.
 */
export interface KeyFilter {
  readonly column: Column;
  readonly values: KeyValues;
  /** Whether a join or aggregate lies between here and the filter's join. If not, only a bitmap is worth testing. */
  readonly savesWork: boolean;
}

/** A filter that still keeps this share of the rows after a fair trial is given up. */
const USELESS_SHARE = 0.5;
const TRIAL_ROWS = 30_000;

export function keyFilterOn(key: Expression, values: KeyValues | undefined, savesWork: boolean): KeyFilter[] {
  const column = withoutFreeCasts(key);
  return values && column.kind === 'column' ? [{ column, values, savesWork }] : [];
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

/** The filters of a union's columns, as they apply to one of its inputs. */
export function filtersForBranch(union: Union, input: Plan, filters: readonly KeyFilter[]): KeyFilter[] {
  return filters.map((filter) => ({
    ...filter,
    column: columnsOf(input)[positionOf(filter.column, union.columns)]!,
  }));
}

/** The filter as it applies to an operator's input; nothing if it must stay above the operator. */
export function handDown(filter: KeyFilter, plan: Plan): KeyFilter[] {
  // With fewer rows, rand(seed) would give each of the others another number.
  if (expressionsOf(plan).some(isVolatile)) return [];
  switch (plan.kind) {
    case 'filter':
    case 'union':
      return [filter];
    case 'project':
      return plan.sharedAs === undefined
        ? throughAssignments(filter, plan.assignments, filter.savesWork)
        : [];
    case 'aggregate':
      return throughAssignments(filter, plan.keys, true);
    case 'join':
      return throughJoin(filter, plan);
    default:
      return [];
  }
}

/** Compacts `ids` into the rows that have one, and returns how many do. */
function keepPresent(ids: Int32Array): number {
  let count = 0;
  for (let row = 0; row < ids.length; row++) {
    const isPresent = ~ids[row]! >>> 31;
    ids[count] = row;
    count = (count + isPresent) | 0;
  }
  return count;
}

/** A filter at work, with what it has let through so far. */
class KeyFilterCheck {
  readonly #values: KeyValues;
  readonly #position: number;
  readonly #rows = new Scratch();
  readonly #integers = new Scratch();
  #seen = 0;
  #kept = 0;

  constructor({ column, values }: KeyFilter, columns: readonly Column[]) {
    this.#values = values;
    this.#position = positionOf(column, columns);
  }

  get keptShare(): number {
    return this.#kept / Math.max(1, this.#seen);
  }

  filter(batch: Batch): Batch {
    if (this.#seen > TRIAL_ROWS && this.keptShare > USELESS_SHARE) return batch;
    const rows = this.#rows.integers(batch.length);
    const count = this.#select(batch.borrow(this.#position), rows);
    this.#seen += batch.length;
    this.#kept += count;
    return count > batch.length * USELESS_SHARE ? batch : batch.take(rows.slice(0, count));
  }

  /** Lists the rows that may match, and returns how many. The join drops any false positives, such as NULLs. */
  #select(keys: Vector, rows: Int32Array): number {
    if (this.#values instanceof IntegerSet) {
      const integers =
        keys.kind === 'numeric' && asIntegers(keys.values, (length) => this.#integers.integers(length));
      return integers ? this.#values.select(integers, rows) : rows.length;
    }
    this.#values.encode(keys, rows, false);
    return keepPresent(rows);
  }
}

/** Applies the filters that are worth it to an operator's rows, the one that drops the most first. */
export function applyKeyFilters(filters: readonly KeyFilter[], plan: Plan): (batch: Batch) => Batch {
  const checks = filters
    .filter(({ savesWork, values }) => savesWork || (values instanceof IntegerSet && plan.kind === 'scan'))
    .map((filter) => new KeyFilterCheck(filter, columnsOf(plan)));
  return (batch) =>
    checks.sort((a, b) => a.keptShare - b.keptShare).reduce((rows, check) => check.filter(rows), batch);
}
