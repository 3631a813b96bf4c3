import { valueAt } from '../../../engine/batches.ts';
import { isDateOrTimestamp, JavaRandom } from '../../../engine/values.ts';
import type { ChartData, ChartPoint, ChartSpec } from '../../results.ts';
import { distributionOf, placerFor, placesIn } from '../numbers.ts';
import type { Rows } from '../source.ts';
import type { StoppableTask } from '../stoppable-task.ts';
import { figure, labellerFor, leftOut, seriesOf } from './series.ts';

const MOST_DOTS = 5000;
const MOST_BINS = 60;

/** Past the limit, every row has the same chance of being drawn, and the same rows always give the same sample. */
export async function scatterChart(rows: Rows, spec: ChartSpec, task: StoppableTask): Promise<ChartData> {
  const columns = [spec.x, spec.y ?? spec.x];
  const [x, y] = [rows.fields[columns[0]!]!, rows.fields[columns[1]!]!];
  const { names, ofRow, caveats } = await seriesOf(rows, spec, task);
  const label = labellerFor(x.type);
  const random = new JavaRandom(1);
  const points: ChartPoint[] = [];
  let [seen, missing] = [0, 0];
  for await (const piece of task.read(rows, columns)) {
    const xs = placesIn(piece.column(0), piece.length, placerFor(x.type));
    const ys = placesIn(piece.column(1), piece.length, placerFor(y.type));
    for (let row = 0; row < piece.length; row++) {
      const series = ofRow[task.progress.done + row]!;
      if (Number.isNaN(xs[row]) || Number.isNaN(ys[row])) {
        missing++;
        continue;
      }
      const slot = ++seen <= MOST_DOTS ? seen - 1 : Math.floor(random.nextDouble() * seen);
      if (slot < MOST_DOTS)
        points[slot] = { x: xs[row]!, label: label(valueAt(piece.column(0), row)), y: ys[row]!, series };
    }
  }
  const sampled =
    seen > MOST_DOTS ? [`A random sample of ${figure(MOST_DOTS)} of ${figure(seen)} rows is drawn.`] : [];
  return {
    points,
    series: names,
    measure: y.name,
    caveats: [...sampled, ...caveats, ...leftOut(missing, `${x.name} or ${y.name}`)],
  };
}

export async function histogramChart(rows: Rows, spec: ChartSpec, task: StoppableTask): Promise<ChartData> {
  const { name, type } = rows.fields[spec.x]!;
  const { bins, count } = await distributionOf(rows, spec.x, MOST_BINS, task);
  const edge = (place: number): string =>
    isDateOrTimestamp(type)
      ? new Date(place)
          .toISOString()
          .replace(/T00:00:00\.000Z|\.000Z/, '')
          .replace('T', ' ')
      : String(place);
  return {
    points: bins.map(({ start, end, count: y }) => ({
      x: start,
      end,
      y,
      label: `${edge(start)} to under ${edge(end)}`,
      series: 0,
    })),
    series: [],
    measure: 'rows',
    caveats: [
      ...(bins.length > 1
        ? [`${figure(count)} rows are counted in ${bins.length} bins of equal width.`]
        : []),
      ...leftOut(rows.rowCount - count, name),
    ],
  };
}
