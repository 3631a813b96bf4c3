import { type Batch, concatenateBatches } from '../../engine/batches.ts';
import { HiveError } from '../../engine/errors.ts';
import type { RowConsumer } from '../../engine/running.ts';
import { clipboardText, type CopyFormat } from '../../exporter/clipboard.ts';
import type { CellRange, Results, RowProgress } from '../results.ts';
import type { Watch } from '../watch.ts';
import { arrange } from './arrange.ts';
import { barChart, pieChart } from './chart/categories.ts';
import { lineChart } from './chart/line.ts';
import { histogramChart, scatterChart } from './chart/spread.ts';
import { exportRows } from './export.ts';
import { pivot } from './pivot/pivot.ts';
import { profile } from './profile.ts';
import { readRows, type ResultSource, type Rows } from './source.ts';
import { StoppableTask } from './stoppable-task.ts';

const MOST_CELLS_COPIED = 1_000_000;

const CHARTS = {
  bar: barChart,
  line: lineChart,
  scatter: scatterChart,
  histogram: histogramChart,
  pie: pieChart,
};

async function copy(
  rows: Rows,
  { rowStart, rowEnd, columnStart, columnEnd }: CellRange,
  format: CopyFormat,
): Promise<string> {
  if ((rowEnd - rowStart) * (columnEnd - columnStart) > MOST_CELLS_COPIED)
    throw new HiveError('At most 1,000,000 cells can be copied. Use Download As CSV.');
  const fields = rows.fields.slice(columnStart, columnEnd);
  const columns = fields.map((_, at) => columnStart + at);
  const parts: Batch[] = [];
  for await (const batch of readRows(rows, rowStart, rowEnd)) parts.push(batch.project(columns));
  return clipboardText(
    fields,
    concatenateBatches(
      fields.map(({ type }) => type),
      parts,
    ),
    format,
  );
}

/** The result services over any source of batches. */
export function resultServices(source: ResultSource): Results {
  const latest = new Map<string, StoppableTask>();

  /** Of the calls with one key, only the last is still wanted. */
  async function superseding<T>(
    key: string,
    watch: Watch<RowProgress> | undefined,
    run: (task: StoppableTask) => Promise<T>,
  ): Promise<T> {
    const task = new StoppableTask(source.host, watch);
    latest.get(key)?.abandon();
    latest.set(key, task);
    try {
      return await run(task);
    } finally {
      if (latest.get(key) === task) latest.delete(key);
    }
  }

  return {
    arrange: (id, arrangement, watch) =>
      superseding(`arrange ${id}`, watch, async (task) =>
        source.keep(await arrange(await source.rows(id, watch?.signal), arrangement, task), id),
      ),
    chart: (id, spec, watch) =>
      superseding(`chart ${id}`, watch, async (task) =>
        CHARTS[spec.kind](await source.rows(id, watch?.signal), spec, task),
      ),
    pivot: (id, spec, watch) =>
      superseding(`pivot ${id}`, watch, async (task) => {
        const made = await pivot(await source.rows(id, watch?.signal), spec, task);
        return { ...made, table: source.keep(made.table, id) };
      }),
    profile: async (id, column, watch) =>
      profile(await source.rows(id, watch?.signal), column, new StoppableTask(source.host, watch)),
    copy: async (id, range, format) => copy(await source.rows(id), range, format),
    export(from, format, watch) {
      const task = new StoppableTask(source.host, watch);
      async function feed(consumer: RowConsumer): Promise<void> {
        if (!('result' in from)) return source.stream(from, consumer, watch?.signal);
        const rows = await source.rows(from.result, watch?.signal);
        task.progress = { done: 0, total: rows.rowCount };
        await consumer.start(rows.fields);
        for await (const batch of readRows(rows)) await consumer.write(batch);
      }
      return exportRows(feed, format, task);
    },
  };
}
