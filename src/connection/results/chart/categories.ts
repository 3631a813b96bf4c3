import { HiveError } from '../../../engine/errors.ts';
import type { ChartData, ChartSpec } from '../../results.ts';
import { largest } from '../groups.ts';
import type { Rows } from '../source.ts';
import type { StoppableTask } from '../stoppable-task.ts';
import { figure, labellerFor, MOST_COLOURS } from './series.ts';
import { summarise } from './summaries.ts';

const MOST_BARS = 50;

/** The bars keep the order of the rows, so that ORDER BY arranges them. */
export async function barChart(rows: Rows, spec: ChartSpec, task: StoppableTask): Promise<ChartData> {
  const { categories, series, figures, measure, caveats } = await summarise(rows, spec, task);
  const { name, type } = rows.fields[spec.x]!;
  const sizes = new Float64Array(categories.length);
  for (const each of figures)
    for (let id = 0; id < sizes.length; id++) sizes[id]! += Math.abs(each[id]!) || 0;
  const drawn = largest(sizes, MOST_BARS).sort((a, b) => a - b);
  const label = labellerFor(type);
  const points = drawn.flatMap((id, x) =>
    figures.flatMap((each, at) =>
      Number.isNaN(each[id]) ? [] : { x, label: label(categories[id]!), y: each[id]!, series: at },
    ),
  );
  const cut = `Of ${figure(categories.length)} values of ${name}, the ${MOST_BARS} with the longest bars are drawn.`;
  return { points, series, measure, caveats: drawn.length < categories.length ? [cut, ...caveats] : caveats };
}

/** The slices are always sums or counts, since nothing else adds up to a whole. */
export async function pieChart(
  rows: Rows,
  { kind, x, y }: ChartSpec,
  task: StoppableTask,
): Promise<ChartData> {
  const { categories, figures, measure, caveats } = await summarise(
    rows,
    { kind, x, y, summary: 'sum' },
    task,
  );
  const sizes = figures[0]!;
  const label = labellerFor(rows.fields[x]!.type);
  const negative = sizes.findIndex((size) => size < 0);
  if (negative >= 0)
    throw new HiveError(
      `A pie cannot show a negative share, and ${label(categories[negative]!)} has one. Try a bar chart.`,
    );
  const present = sizes.reduce((count, size) => count + Number(size >= 0), 0);
  const drawn = largest(sizes, present > MOST_COLOURS ? MOST_COLOURS - 1 : MOST_COLOURS);
  const slices = drawn.map((id) => ({ label: label(categories[id]!), y: sizes[id]! }));
  if (drawn.length < present) {
    for (const id of drawn) sizes[id] = 0;
    slices.push({
      label: `${figure(present - drawn.length)} others`,
      y: sizes.reduce((sum, size) => sum + (size || 0), 0),
    });
  }
  return {
    points: slices.some((slice) => slice.y > 0)
      ? slices.map((slice, at) => ({ ...slice, x: at, series: at }))
      : [],
    series: slices.map((slice) => slice.label),
    measure,
    caveats,
  };
}
