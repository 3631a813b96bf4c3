import { type HiveType, isIntegral, printerFor, type Value } from '../../../engine/values.ts';
import type { ChartData, ChartPoint, ChartSpec } from '../../results.ts';
import { isMeasurable, placerFor } from '../numbers.ts';
import type { Rows } from '../source.ts';
import type { StoppableTask } from '../stoppable-task.ts';
import { DIGIT_PERIODS, placesBy, placesOfText } from './periods.ts';
import { figure, labellerFor, leftOut } from './series.ts';
import { summarise } from './summaries.ts';

const MOST_POINTS = 2000;
const STRETCHES = 500;

/** The points of one series that fall in one stretch of the axis. */
interface Stretch {
  first: number;
  count: number;
  sum: number;
  low: number;
  high: number;
}

function stretchesOf(
  figures: Float64Array,
  places: Float64Array,
  stretchOf: (id: number) => number,
): Stretch[] {
  const stretches = new Map<number, Stretch>();
  for (let id = 0; id < figures.length; id++) {
    const y = figures[id]!;
    if (Number.isNaN(y) || Number.isNaN(places[id])) continue;
    const stretch = stretches.get(stretchOf(id));
    if (!stretch) {
      stretches.set(stretchOf(id), { first: id, count: 1, sum: y, low: y, high: y });
      continue;
    }
    if (places[id]! < places[stretch.first]!) stretch.first = id;
    stretch.count++;
    stretch.sum += y;
    stretch.low = Math.min(stretch.low, y);
    stretch.high = Math.max(stretch.high, y);
  }
  return [...stretches.values()];
}

/** Where each value lies along the axis, if the values have an order of their own. */
function axisOf(values: readonly Value[], type: HiveType): { places?: Float64Array; isLabelled: boolean } {
  const print = printerFor(type);
  const labels = (): (string | undefined)[] =>
    values.map((value) => (value === null ? undefined : print(value).trim()));
  if (!isMeasurable(type)) return { places: placesOfText(labels()), isLabelled: true };
  // As numbers, 202312 and 202401 would lie 89 apart.
  const periods = isIntegral(type) ? placesBy(DIGIT_PERIODS, labels()) : undefined;
  return { places: periods ?? Float64Array.from(values, placerFor(type)), isLabelled: periods !== undefined };
}

/** Numbers and times run in their own order, whatever their type, and anything else in the order of the rows. */
export async function lineChart(rows: Rows, spec: ChartSpec, task: StoppableTask): Promise<ChartData> {
  const { categories, series, figures, counts, measure, caveats } = await summarise(rows, spec, task);
  const { name, type } = rows.fields[spec.x]!;
  const axis = axisOf(categories, type);
  const places = axis.places ?? Float64Array.from(categories.keys());
  let [least, greatest, unplaced] = [Infinity, -Infinity, 0];
  for (let id = 0; id < places.length; id++) {
    const x = places[id]!;
    if (Number.isNaN(x)) for (const each of counts) unplaced += each[id]!;
    if (x < least) least = x;
    if (x > greatest) greatest = x;
  }
  const isDense = categories.length > MOST_POINTS;
  const stretchOf = (id: number): number =>
    isDense
      ? Math.min(STRETCHES - 1, Math.floor(((places[id]! - least) / (greatest - least || 1)) * STRETCHES))
      : id;
  const label = labellerFor(type);
  const points: ChartPoint[] = [];
  for (const [at, each] of figures.entries()) {
    await task.checkpoint();
    for (const { first, count, sum, low, high } of stretchesOf(each, places, stretchOf)) {
      points.push({
        x: places[first]!,
        label: label(categories[first]!),
        y: sum / count,
        series: at,
        ...(isDense && { low, high }),
      });
    }
  }
  const thinned = `${figure(categories.length)} values of ${name} are drawn as ${STRETCHES} equal stretches: the line is the average of each, and the band its range.`;
  return {
    points: points.sort((a, b) => a.x - b.x),
    series,
    measure,
    isLabelled: axis.isLabelled,
    caveats: [
      ...(axis.places ? [] : [`The values of ${name} are drawn in the order of the rows.`]),
      ...(isDense ? [thinned] : []),
      ...caveats,
      ...leftOut(unplaced, name),
    ],
  };
}
