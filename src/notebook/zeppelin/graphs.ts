import * as v from 'valibot';
import type { CellChart, ColumnReference } from '../notebook.ts';

const COLUMN = v.object({
  name: v.string(),
  index: v.optional(v.pipe(v.unknown(), v.transform(Number))),
  aggr: v.optional(v.string()),
});
const COLUMNS = v.optional(v.array(COLUMN), []);
const AXES = v.object({ xAxis: v.nullish(COLUMN), yAxis: v.nullish(COLUMN), group: v.nullish(COLUMN) });

/** How a paragraph shows its table. The axes of a scatter chart moved into `setting` in Zeppelin 0.7. */
const GRAPH = v.object({
  mode: v.string(),
  keys: COLUMNS,
  values: COLUMNS,
  groups: COLUMNS,
  scatter: v.optional(AXES),
  setting: v.optional(v.object({ scatterChart: v.optional(AXES) })),
});

const DRAWN = v.object({ mode: v.pipe(v.string(), v.notValue('table')) });

const KINDS = new Map<string, CellChart['kind']>([
  ['multiBarChart', 'bar'],
  ['pieChart', 'pie'],
  ['lineChart', 'line'],
  ['lineWithFocusChart', 'line'],
  ['stackedAreaChart', 'line'],
  ['scatterChart', 'scatter'],
]);

const SUMMARIES = new Map<string | undefined, CellChart['summary']>([
  ['avg', 'average'],
  ['min', 'minimum'],
  ['max', 'maximum'],
]);

/** Spark calls a column `count(1)` where Hive says `_c1`, so such a column goes by its position. */
function referenceTo(column: v.InferOutput<typeof COLUMN> | null | undefined): ColumnReference | undefined {
  if (!column) return undefined;
  const { name, index = -1 } = column;
  return /^[\w.]+$/.test(name) || !Number.isSafeInteger(index) || index < 0 ? name : index;
}

/** `isWhole` is false if Zeppelin drew more than the chart does, such as a second measure. */
export function chartOf(written: unknown): { readonly chart?: CellChart; readonly isWhole: boolean } {
  const { success, output: graph } = v.safeParse(GRAPH, written);
  if (!v.is(DRAWN, written)) return { isWhole: true };
  if (!success) return { isWhole: false };
  const kind = KINDS.get(graph.mode);
  const { keys, values, groups } = graph;
  const axes = graph.setting?.scatterChart ?? graph.scatter;
  const isCount = kind !== 'scatter' && values[0]?.aggr === 'count';
  const [x, y, series] = (
    kind === 'scatter' ? [axes?.xAxis, axes?.yAxis, axes?.group] : [keys[0], values[0], groups[0]]
  ).map(referenceTo);
  const summary = (kind !== 'scatter' && SUMMARIES.get(values[0]?.aggr)) || 'sum';
  // A pie has neither colours of its own nor averages, and to draw sums in their place would mislead.
  const isUnlike = kind === 'pie' && summary !== 'sum';
  if (!kind || x === undefined || y === undefined || isUnlike) return { isWhole: false };
  const most = Math.max(keys.length, values.length, groups.length + Number(kind === 'pie'));
  return {
    chart: { kind, x, y: isCount ? undefined : y, series: kind === 'pie' ? undefined : series, summary },
    isWhole: kind === 'scatter' || most <= 1,
  };
}
