import { NO_ROW } from '../../columns/take.ts';
import { canCast } from '../../types/cast.ts';
import type { Value } from '../../types/value.ts';
import { type Manual, windowFunction } from '../define.ts';
import { ArgumentError, type Fold, type WindowFunction, type WindowPartition } from '../definition.ts';
import { anything, condition, constant, integer, optional, WRONG_TYPE } from '../parameters.ts';

/** Picks the row that lies `offset` values away, where NULLs do not count. */
function pickPresent(
  { start, end }: Pick<WindowPartition, 'start' | 'end'>,
  offset: number,
  out: Int32Array,
  isNull: (row: number) => boolean,
): void {
  const passed: number[] = [];
  for (let step = 0; step < end - start; step++) {
    const row = offset < 0 ? start + step : end - 1 - step;
    out[row] = passed.at(-Math.abs(offset)) ?? NO_ROW;
    if (!isNull(row)) passed.push(row);
  }
}

/** A fold that keeps one of its values. Its state is undefined until it has one. */
function keeping(choose: (earlier: Value, later: Value) => Value): Fold<Value | undefined> {
  const merge = (earlier: Value | undefined, later: Value | undefined): Value | undefined => {
    if (earlier === undefined) return later;
    return later === undefined ? earlier : choose(earlier, later);
  };
  return { start: () => undefined, add: merge, merge, result: (value) => value ?? null };
}

const FIRST = keeping((earlier) => earlier);
const LAST = keeping((_, later) => later);

function neighbour(manual: Manual, direction: number): WindowFunction {
  return windowFunction({
    ...manual,
    takes: [anything, optional(constant(integer)), optional(anything), optional(constant(condition))],
    bind(args) {
      const [value, distance, otherwise, skipsNulls] = args;
      const rows = distance ? Number(distance.constant) : 1;
      const returns = value!.type;
      if (rows < 0) throw new ArgumentError(WRONG_TYPE, 'The number of rows cannot be negative', 1);
      if (otherwise && !canCast(otherwise.type, returns))
        throw new ArgumentError(WRONG_TYPE, "The default must be of the value's type", 2);
      return {
        parameters: args.map(({ type }, position) => (position === 2 ? returns : type)),
        returns,
        otherwise: otherwise && 2,
        asAggregate: skipsNulls?.constant
          ? undefined
          : { fold: FIRST, takesNulls: true, offset: direction * rows },
        pick({ start, end }, out, isNull) {
          if (skipsNulls?.constant && rows > 0)
            return pickPresent({ start, end }, direction * rows, out, isNull);
          for (let row = start; row < end; row++) {
            const other = row + direction * rows;
            out[row] = other >= start && other < end ? other : NO_ROW;
          }
        },
      };
    },
  });
}

type Picker = (partition: WindowPartition, out: Int32Array, skips: (row: number) => boolean) => void;

// Frames only move forward, so each picker passes over the partition once.
const pickFirst: Picker = ({ start, end, frameStart, frameEnd }, out, skips) => {
  for (let row = start, first = start; row < end; row++) {
    first = Math.max(first, frameStart[row]!);
    while (first < frameEnd[row]! && skips(first)) first++;
    out[row] = first < frameEnd[row]! ? first : NO_ROW;
  }
};

const pickLast: Picker = ({ start, end, frameStart, frameEnd }, out, skips) => {
  for (let row = start, next = start, last = NO_ROW; row < end; row++) {
    for (; next < frameEnd[row]!; next++) if (!skips(next)) last = next;
    out[row] = last >= frameStart[row]! ? last : NO_ROW;
  }
};

function frameEdge(manual: Manual, pick: Picker, fold: Fold): WindowFunction {
  return windowFunction({
    ...manual,
    takes: [anything, optional(constant(condition))],
    bind: ([value, skipsNulls]) => ({
      returns: value!.type,
      usesFrame: true,
      asAggregate: { fold, takesNulls: !skipsNulls?.constant },
      pick: skipsNulls?.constant ? pick : (partition, out) => pick(partition, out, () => false),
    }),
  });
}

export const neighbours = [
  neighbour(
    {
      usage: 'lag(value[, rows[, default]]) [IGNORE NULLS]',
      description:
        'The value from an earlier row of the partition, by default the one before. IGNORE NULLS counts only the rows that have a value.',
      example: ['lag(y) OVER (ORDER BY y)', 'NULL\n3\n5\n7'],
    },
    -1,
  ),
  neighbour(
    {
      usage: 'lead(value[, rows[, default]]) [IGNORE NULLS]',
      description:
        'The value from a later row of the partition, by default the next. IGNORE NULLS counts only the rows that have a value.',
      example: ['lead(y, 2, 0) OVER (ORDER BY y)', '7\n9\n0\n0'],
    },
    1,
  ),
  frameEdge(
    {
      usage: 'first_value(value[, skip_nulls])',
      description: 'The value from the first row of the frame.',
      example: ['first_value(y) OVER (ORDER BY y)', '3\n3\n3\n3'],
    },
    pickFirst,
    FIRST,
  ),
  frameEdge(
    {
      usage: 'last_value(value[, skip_nulls])',
      description:
        'The value from the last row of the frame. With ORDER BY and no frame, that is the current row or one that ties with it.',
      example: ['last_value(y) OVER (ORDER BY y)', '3\n5\n7\n9'],
    },
    pickLast,
    LAST,
  ),
];
