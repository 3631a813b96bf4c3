import type { Value } from '../../../engine/values.ts';
import type { ChartSpec, Summary } from '../../results.ts';
import { Groups } from '../groups.ts';
import { placerFor, placesIn } from '../numbers.ts';
import type { Rows } from '../source.ts';
import type { StoppableTask } from '../stoppable-task.ts';
import { leftOut, seriesOf } from './series.ts';

const COMBINE: Record<Summary, (a: number, b: number) => number> = {
  sum: (a, b) => a + b,
  average: (a, b) => a + b,
  minimum: Math.min,
  maximum: Math.max,
};

/** One figure for each value of `x` and each series. */
export interface Summaries {
  /** The values of `x`, in the order in which they first come. */
  readonly categories: readonly Value[];
  readonly series: readonly string[];
  /** For each series, by category. NaN where there are no rows. */
  readonly figures: readonly Float64Array[];
  /** How many rows each figure stands for. */
  readonly counts: readonly Float64Array[];
  readonly measure: string;
  readonly caveats: readonly string[];
}

function grown(numbers: Float64Array, length: number): Float64Array {
  if (numbers.length >= length) return numbers;
  const larger = new Float64Array(2 * length);
  larger.set(numbers);
  return larger;
}

export async function summarise(rows: Rows, spec: ChartSpec, task: StoppableTask): Promise<Summaries> {
  const y = spec.y === undefined ? undefined : rows.fields[spec.y]!;
  const summary = y ? spec.summary : 'sum';
  const combine = COMBINE[summary];
  const place = y ? placerFor(y.type) : () => 1;
  const { names, ofRow, caveats } = await seriesOf(rows, spec, task);
  const groups = new Groups(rows.fields[spec.x]!.type);
  let totals = Array.from({ length: names.length || 1 }, (): Float64Array => new Float64Array());
  let counts = totals;
  let [missing, combined] = [0, 0];
  for await (const piece of task.read(rows, [spec.x, spec.y ?? spec.x])) {
    const ids = groups.add(piece.column(0), piece.length);
    const values = placesIn(piece.column(1), piece.length, place);
    const series = ofRow.subarray(task.progress.done);
    totals = totals.map((each) => grown(each, groups.values.length));
    counts = counts.map((each) => grown(each, groups.values.length));
    for (let row = 0; row < piece.length; row++) {
      const total = totals[series[row]!]!;
      const id = ids[row]!;
      if (Number.isNaN(values[row])) missing++;
      else if (counts[series[row]!]![id]!++ === 0) total[id] = values[row]!;
      else {
        total[id] = combine(total[id]!, values[row]!);
        combined++;
      }
    }
  }
  const figures = totals.map((each, at) =>
    each.subarray(0, groups.values.length).map((total, id) => {
      const count = counts[at]![id]!;
      return count === 0 ? NaN : summary === 'average' ? total / count : total;
    }),
  );
  return {
    categories: groups.values,
    series: names,
    figures,
    counts,
    measure: !y ? 'rows' : combined > 0 ? `${summary} of ${y.name}` : y.name,
    caveats: [...caveats, ...leftOut(missing, y?.name ?? '')],
  };
}
