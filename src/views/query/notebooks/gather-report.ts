import type { ScriptStep } from '../../../connection/script.ts';
import type { CellChart } from '../../../notebook/notebook.ts';
import { printReport, type ReportedCell, type ReportedStatement } from '../../../notebook/report.tsx';
import { formatDateTime } from '../../../ui/format.ts';
import { Markdown } from '../../../ui/Markdown.tsx';
import type { WorkbenchConnection } from '../../workbench/connection.ts';
import { mainSessionOf } from '../../workbench/session.ts';
import { type Look, lookOf } from '../chart/look.ts';
import { chartAsSvg } from '../chart/picture.ts';
import { runsOf } from '../runs.ts';
import { chartedStatement, loadCellChart } from './cell-chart.ts';
import { cellRunsOf } from './cell-runs.ts';
import { cellKey, publicVariables, type StoredNotebook } from './notebooks.ts';

const REPORTED_ROWS = 200;

/** A report is for paper, whichever theme the page has. */
const ON_PAPER: Omit<Look, 'series'> = {
  background: '#ffffff',
  text: '#1d1d1b',
  muted: '#656560',
  rule: '#e6e6e3',
  font: 'system-ui, sans-serif',
};

async function reportStatement(
  connection: WorkbenchConnection,
  step: ScriptStep,
  cellChart?: CellChart,
): Promise<ReportedStatement> {
  const { result, ...outcome } = step.outcome;
  if (!result) return outcome;
  const dropped = cellRunsOf(connection).results.state.getState().dropped.get(result.id);
  const rows = dropped ? result.firstRows : await connection.queries.fetchRows(result.id, 0, REPORTED_ROWS);
  const chart =
    cellChart && (dropped ? dropped.chart : await loadCellChart(connection.results, cellChart, step));
  return {
    ...outcome,
    table: { ...result, rows },
    chart: chart && {
      svg: await chartAsSvg(chart, { ...lookOf('light'), ...ON_PAPER }).text(),
      description: `A ${chart.kind} chart: ${chart.data.measure} by ${chart.x.name}`,
    },
  };
}

/** The notebook with what its cells show now, as HTML. */
export async function reportOf(connection: WorkbenchConnection, notebook: StoredNotebook): Promise<string> {
  const cellRuns = cellRunsOf(connection);
  await cellRuns.results.check();
  const cells: ReportedCell[] = [];
  for (const [position, cell] of notebook.cells.entries()) {
    const run = runsOf(connection).state.getState().get(cellKey(notebook.id, cell.id));
    const reports = run?.statements.map((step) =>
      reportStatement(connection, step, step === chartedStatement(run) ? cell.chart : undefined),
    );
    cells.push({
      ...cell,
      staleness: cellRuns.stalenessOf(notebook, position),
      statements: reports && (await Promise.all(reports)),
    });
  }
  const byline = `${mainSessionOf(connection).summary.getState().user} · ${formatDateTime(Date.now())}`;
  return printReport({ ...notebook, variables: publicVariables(notebook), byline, cells }, Markdown);
}
