import type { Batch } from '../../../engine/batches.ts';
import { HiveError } from '../../../engine/errors.ts';
import { type AggregateCall, type Column, HeldAggregation } from '../../../engine/operators.ts';
import { MOST_PIVOT_CELLS, MOST_PIVOT_COLUMNS, type PivotSpec } from '../../pivot.ts';
import type { StoppableTask } from '../stoppable-task.ts';

/** The pivot's rows that keep the first `depth` row keys: all of them, or fewer in a row of totals. */
export interface Level {
  readonly depth: number;
  /** A group for each row, with its totals across the columns. */
  readonly rows: HeldAggregation;
  /** A group for each cell that has rows. Absent without column keys. */
  readonly cells?: HeldAggregation;
}

export interface Levels {
  readonly levels: readonly Level[];
  /** A group for each combination of the column keys. Absent without column keys. */
  readonly headings?: HeldAggregation;
}

/** Whether the pivot has columns that take in all of a row's rows. */
export function hasWholeColumns({ columns, hasTotals }: PivotSpec): boolean {
  return hasTotals || columns.length === 0;
}

const printed = (count: number): string => count.toLocaleString('en');

function checkSize({ levels, headings }: Levels, spec: PivotSpec): void {
  const width = ((headings?.size ?? 0) + Number(hasWholeColumns(spec))) * spec.measures.length;
  if (width > MOST_PIVOT_COLUMNS) {
    throw new HiveError(`A pivot has at most ${printed(MOST_PIVOT_COLUMNS)} columns of values`, {
      explanation:
        'It needs one for each value under Columns and each measure. Put the column with many values under Rows, or group its values in the query.',
    });
  }
  if (width * levels.reduce((sum, { rows }) => sum + rows.size, 0) > MOST_PIVOT_CELLS) {
    throw new HiveError(`A pivot has at most ${printed(MOST_PIVOT_CELLS)} cells`, {
      explanation: 'Choose columns with fewer values under Rows or Columns.',
    });
  }
}

/** Every total is aggregated from the rows themselves, since an average or a distinct count of cells would be wrong. */
export async function aggregateLevels(
  pieces: AsyncIterable<Batch>,
  columns: readonly Column[],
  calls: readonly AggregateCall[],
  spec: PivotSpec,
  task: StoppableTask,
): Promise<Levels> {
  const isCrossed = spec.columns.length > 0;
  const depths = [...(spec.hasTotals ? spec.rows.keys() : []), spec.rows.length];
  const levels = depths.map((depth) => {
    const keys = spec.rows.slice(0, depth);
    return {
      depth,
      rows: new HeldAggregation(columns, keys, hasWholeColumns(spec) ? calls : []),
      cells: isCrossed ? new HeldAggregation(columns, [...keys, ...spec.columns], calls) : undefined,
    };
  });
  const all = { levels, headings: isCrossed ? new HeldAggregation(columns, spec.columns, []) : undefined };
  for await (const piece of pieces) {
    all.headings?.add(piece);
    checkSize(all, spec);
    for (const { rows, cells } of levels) {
      rows.add(piece);
      cells?.add(piece);
      await task.checkpoint();
    }
  }
  checkSize(all, spec);
  return all;
}
