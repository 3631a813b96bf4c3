import type { Report } from './page/measure.ts';

const figure = (value: number) => value.toFixed(value < 10 ? 2 : value < 100 ? 1 : 0);

/** A Markdown table. A ratio above 1 means that Skep is faster, or smaller. */
export function formatReport({ title, unit = 'ms', lines }: Report) {
  const ratios = lines.flatMap(({ skep, duckdb }) => (duckdb === undefined ? [] : [duckdb / skep]));
  const rows = [
    [title, `Skep (${unit})`, ...(ratios.length > 0 ? [`DuckDB (${unit})`, 'Ratio'] : [])],
    ...lines.map(({ name, skep, duckdb }) => [
      name,
      ...(duckdb === undefined ? [skep] : [skep, duckdb, duckdb / skep]).map(figure),
    ]),
  ];
  if (ratios.length > 1) {
    const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
    rows.push(['Geometric mean', '', '', figure(mean)], ['Least', '', '', figure(Math.min(...ratios))]);
  }
  const widths = rows[0]!.map((_, column) => Math.max(...rows.map((row) => row[column]!.length)));
  rows.splice(
    1,
    0,
    widths.map((width, column) => '-'.repeat(width - 1) + (column > 0 ? ':' : '-')),
  );
  const pad = (cell: string, column: number) =>
    column > 0 ? cell.padStart(widths[column]!) : cell.padEnd(widths[0]!);
  return rows.map((row) => `| ${row.map(pad).join(' | ')} |\n`).join('');
}
