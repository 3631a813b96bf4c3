import type { ResultHandle } from '../../../connection/queries.ts';
import type { ChartSpec, Results } from '../../../connection/results.ts';
import type { ScriptStep } from '../../../connection/script.ts';
import { isNumeric } from '../../../engine/values.ts';
import { specOf } from '../../../notebook/charts.ts';
import type { CellChart } from '../../../notebook/notebook.ts';
import type { Chart } from '../chart/draw.ts';
import { limitCaveat, loadChart } from '../chart/load-chart.ts';
import { guessChart, suitsX } from '../chart/spec.ts';
import type { Run } from '../runs.ts';

/** A cell's chart is of the last rows that it gave. */
export function chartedStatement({ statements }: Run): ScriptStep | undefined {
  return statements.findLast(({ outcome }) => outcome.result);
}

/** The cell's own chart while the result has the columns for it, and otherwise a first chart of the result. */
export function specFor(chart: CellChart, result: ResultHandle): ChartSpec {
  const { columns } = result;
  const spec = specOf(chart, columns);
  const fits =
    spec &&
    suitsX(spec.kind, columns[spec.x]!.type) &&
    (spec.y === undefined || isNumeric(columns[spec.y]!.type));
  return fits ? spec : (guessChart(result, chart.kind) ?? guessChart(result)!);
}

/** Nothing if there is nothing to draw, of which the cell itself tells. */
export async function loadCellChart(
  results: Results,
  chart: CellChart,
  { text, outcome }: ScriptStep,
): Promise<Chart | undefined> {
  const result = outcome.result!;
  const loaded = await loadChart(results, result, specFor(chart, result), limitCaveat(text, result)).catch(
    () => undefined,
  );
  return loaded?.data.points.length ? loaded : undefined;
}
