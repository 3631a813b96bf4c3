import type { ResultHandle } from '../../../connection/queries.ts';
import type { ChartKind, ChartSpec } from '../../../connection/results.ts';
import { isMeasurable } from '../../../connection/results/numbers.ts';
import { type HiveType, isDateOrTimestamp, isNumeric } from '../../../engine/values.ts';

export type Sample = Pick<ResultHandle, 'columns' | 'firstRows' | 'rowCount'>;

/** Numbers that name a thing or a period, and so make no sense added up. */
const IDENTIFIER =
  /(?:^|[._])(?:id|key|no|code|ssn|zip)$|(?:driver|customer|user|order|product|truck|movie)id$/i;
const PERIOD = /(?:^|[._])(?:year|yr|quarter|month|week|day|hour|date|dt|ym|yyyymm|yyyymmdd|period)$/i;

export function namesSomething(column: string): boolean {
  return IDENTIFIER.test(column) || PERIOD.test(column);
}

const FEW_SERIES = 8;
const MANY_ROWS = 50;

/** Whether a kind of chart can have such a column along its horizontal axis. */
export function suitsX(kind: ChartKind, type: HiveType): boolean {
  return kind === 'scatter' || kind === 'histogram' ? isMeasurable(type) : true;
}

/** The columns by the parts that they could play, judged by their types, names and first rows. */
export function columnRoles({
  columns,
  firstRows,
}: Sample): Record<'times' | 'measures' | 'labels' | 'numbers', number[]> {
  const all = [...columns.keys()];
  const isPeriod = (at: number): boolean =>
    isDateOrTimestamp(columns[at]!.type) ||
    PERIOD.test(columns[at]!.name) ||
    (firstRows.length > 0 &&
      firstRows.every((row) => /^\d{4}-\d\d\b/.test(row[at] ?? '0000-00')) &&
      firstRows.some((row) => row[at]));
  const numbers = all.filter((at) => isNumeric(columns[at]!.type));
  const identifiers = numbers.filter((at) => IDENTIFIER.test(columns[at]!.name));
  const times = all.filter(isPeriod);
  return {
    times,
    numbers,
    measures: numbers.filter((at) => !identifiers.includes(at) && !times.includes(at)),
    labels: [...all.filter((at) => !numbers.includes(at) && !times.includes(at)), ...identifiers],
  };
}

/** The measure that the rows are ranked by, as the query's author thought it the one that matters; else the last. */
export function mainMeasure({ firstRows }: Sample, measures: readonly number[]): number | undefined {
  const falls = (at: number): boolean =>
    firstRows.length > 2 &&
    firstRows.every((row, i) => i === 0 || Number(row[at]) <= Number(firstRows[i - 1]![at]));
  return measures.find(falls) ?? measures.at(-1);
}

export function distinctIn({ firstRows }: Sample, column: number): number {
  return new Set(firstRows.map((row) => row[column])).size;
}

function likeliestKind(result: Sample): ChartKind {
  const { times, measures, labels } = columnRoles(result);
  if (times.length > 0 && measures.length > 0) return 'line';
  if (labels.length > 0 || measures.length === 0) return 'bar';
  if (measures.length === 1) return 'histogram';
  return result.rowCount > MANY_ROWS ? 'scatter' : 'bar';
}

/** The first rows of a table are no picture of it. After an ORDER BY, the LIMIT is what the chart is about. */
export function isCutShort(statement: string, rowCount: number): boolean {
  const limit = /\blimit\s+(\d+)\s*$/i.exec(statement)?.[1];
  return Number(limit) === rowCount && !/\b(?:order|sort)\s+by\b/i.test(statement);
}

/** A first chart of a result; nothing if it has no columns that suit the kind. */
export function guessChart(result: Sample, kind = likeliestKind(result)): ChartSpec | undefined {
  const { times, measures, labels, numbers } = columnRoles(result);
  const main = mainMeasure(result, measures);
  const others = measures.filter((at) => at !== main);
  const preferences = {
    bar: [...labels, ...times, ...others],
    pie: [...labels, ...times, ...others],
    line: [...times, ...others, ...labels],
    scatter: [...others, ...times],
    histogram: main === undefined ? [] : [main],
  };
  const x = [...preferences[kind], ...result.columns.keys()].find((at) =>
    suitsX(kind, result.columns[at]!.type),
  );
  if (x === undefined) return undefined;
  if (kind === 'histogram') return { kind, x, summary: 'sum' };
  const y = [main, ...(kind === 'scatter' ? numbers : [])].find((at) => at !== undefined && at !== x);
  if (kind === 'scatter' && y === undefined) return undefined;
  // In a table such as GROUP BY month, country gives, the second key tells the rows of one x apart.
  const isCrossed =
    result.columns.length === 3 && kind !== 'pie' && distinctIn(result, x) < result.firstRows.length;
  const series = labels.find(
    (at) => isCrossed && at !== x && at !== y && distinctIn(result, at) <= FEW_SERIES,
  );
  return { kind, x, y, series, summary: 'sum' };
}
