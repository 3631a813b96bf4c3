import type { ColumnBounds } from '../../formats/format.ts';
import { columnsIn, type Expression, type Literal, type Operation } from '../../plan/expression.ts';
import type { Scan } from '../../plan/plan.ts';
import { casterFor } from '../../types/cast.ts';
import { comparatorFor } from '../../types/compare.ts';
import type { Value } from '../../types/value.ts';

/** By the ids of the columns. Those of which nothing is known are absent. */
type Known = ReadonlyMap<number, ColumnBounds | undefined>;

/** For a column, which may lie under casts that keep its order. */
function boundsOf(value: Expression, known: Known): ColumnBounds | undefined {
  if (value.kind !== 'cast') return value.kind === 'column' ? known.get(value.id) : undefined;
  const bounds = boundsOf(value.args[0], known);
  const cast = (bound: Value | undefined): Value | undefined =>
    bound === undefined ? undefined : (casterFor(value.args[0].type, value.type)(bound) ?? undefined);
  return bounds && { ...bounds, min: cast(bounds.min), max: cast(bounds.max) };
}

function mayCompare(operator: string, { min, max }: ColumnBounds, { value, type }: Literal): boolean {
  if (value === null) return false;
  const compare = comparatorFor(type);
  const low = min === undefined ? -1 : compare(min, value);
  const high = max === undefined ? 1 : compare(max, value);
  if (operator === '<') return low < 0;
  if (operator === '<=') return low <= 0;
  if (operator === '>') return high > 0;
  if (operator === '>=') return high >= 0;
  return operator === '<>' ? low !== 0 || high !== 0 : low <= 0 && high >= 0;
}

/** False only if no row within the bounds meets the condition, which has the form that `skipSplits` gives it. */
function mayHold(condition: Expression, known: Known): boolean {
  const { operator, args } = condition as Operation;
  if (operator === 'and') return args.every((term) => mayHold(term, known));
  if (operator === 'or') return args.some((term) => mayHold(term, known));
  const bounds = boundsOf(args[0]!, known);
  if (!bounds) return true;
  if (operator === 'isnull') return bounds.mayHaveNull;
  if (operator === 'isnotnull' || !bounds.mayHaveValue) return bounds.mayHaveValue;
  return args.slice(1).some((constant) => mayCompare(operator, bounds, constant as Literal));
}

/** Whether a split can be passed over, given its bounds by the position of a stored column. */
export async function isRuledOut(
  { splitFilter, columns }: Scan,
  boundsAt: (index: number) => Promise<ColumnBounds | undefined>,
): Promise<boolean> {
  if (!splitFilter) return false;
  const tested = columnsIn([splitFilter]);
  const known = new Map<number, ColumnBounds | undefined>();
  for (const { column, origin } of columns)
    if (origin.kind === 'stored' && tested.has(column.id)) known.set(column.id, await boundsAt(origin.index));
  return !mayHold(splitFilter, known);
}
