import type { Report } from './page/measure.ts';

const figure = (value: number) => value.toFixed(value < 10 ? 2 : value < 100 ? 1 : 0);

/** A Markdown table. A ratio above 1 means that Skep is faster, or smaller. */
export function formatReport({ title, unit = 'ms', lines }: Report, rivalName = 'DuckDB') {
  const ratios = lines.flatMap(({ skep, rival }) => (rival === undefined ? [] : [rival / skep]));
  const rows = [
    [title, `Skep (${unit})`, ...(ratios.length > 0 ? [`${rivalName} (${unit})`, 'Ratio'] : [])],
    ...lines.map(({ name, skep, rival }) => [
      name,
      ...(rival === undefined ? [skep] : [skep, rival, rival / skep]).map(figure),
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
