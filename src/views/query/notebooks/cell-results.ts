import { createStore } from 'zustand';
import type { ResultHandle } from '../../../connection/queries.ts';
import type { ScriptStep } from '../../../connection/script.ts';
import type { CellChart } from '../../../notebook/notebook.ts';
import type { WorkbenchConnection } from '../../workbench/connection.ts';
import type { Chart } from '../chart/draw.ts';
import type { Run } from '../runs.ts';
import { chartedStatement, loadCellChart } from './cell-chart.ts';

/** Rows times columns, in all notebooks together. The newest result is held whatever its size. */
const HELD_VALUES = 5_000_000;
/** A script that changes many tables costs one look, not one for each. */
const CHECK_MILLISECONDS = 100;

interface Held {
  readonly result: ResultHandle;
  readonly statement: ScriptStep;
  readonly chartOf: () => CellChart | undefined;
  /** False if a later statement of its own cell changed its data, as running the cell again would not mend that. */
  readonly isWatched: boolean;
}

interface ResultsState {
  /** The ids of the results whose data has changed. */
  readonly outdated: ReadonlySet<string>;
  /** The results of which only the first rows are left, with the chart that all the rows gave. */
  readonly dropped: ReadonlyMap<string, { readonly chart?: Chart }>;
}

/** Watches the data under the cells' results, and bounds the rows that the engine holds for them. */
export class CellResults {
  readonly state = createStore<ResultsState>(() => ({ outdated: new Set(), dropped: new Map() }));
  readonly #connection: WorkbenchConnection;
  readonly #mostValues: number;
  /** By the cell's key, oldest first. */
  readonly #held = new Map<string, readonly Held[]>();
  #timer?: ReturnType<typeof setTimeout>;

  constructor(connection: WorkbenchConnection, mostValues = HELD_VALUES) {
    this.#connection = connection;
    this.#mostValues = mostValues;
    connection.subscribe((event) => {
      if (event.kind === 'status' && event.status === 'restarting')
        for (const { result } of this.#all) this.#markDropped(result.id);
      if (['files', 'catalog', 'table-contents'].includes(event.kind) && this.#held.size > 0)
        this.#timer ??= setTimeout(() => void this.check(), CHECK_MILLISECONDS);
    });
  }

  async add(key: string, run: Run, chartOf: () => CellChart | undefined): Promise<void> {
    const answers = run.statements.filter(({ outcome }) => outcome.result);
    const earlier = answers.filter((statement) => statement !== run.statements.at(-1));
    const overtaken = await this.#findOutdated(earlier.map(({ outcome }) => outcome.result!.id));
    this.#held.set(
      key,
      answers.map((statement) => ({
        statement,
        result: statement.outcome.result!,
        chartOf: statement === chartedStatement(run) ? chartOf : () => undefined,
        isWatched: !overtaken.includes(statement.outcome.result!.id),
      })),
    );
    this.#timer ??= setTimeout(() => void this.check(), CHECK_MILLISECONDS);
    await this.#dropOldest();
  }

  forget(key: string): void {
    const dropped = new Map(this.state.getState().dropped);
    for (const { result } of this.#held.get(key) ?? []) dropped.delete(result.id);
    this.#held.delete(key);
    this.state.setState({ dropped });
  }

  async check(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const watched = this.#all.flatMap(({ result, isWatched }) => (isWatched ? result.id : []));
    this.state.setState({ outdated: new Set(await this.#findOutdated(watched)) });
  }

  get #all(): Held[] {
    return [...this.#held.values()].flat();
  }

  /** If the engine does not answer, a banner says so. */
  async #findOutdated(ids: readonly string[]): Promise<string[]> {
    return ids.length === 0 ? [] : this.#connection.queries.findOutdated!(ids).catch(() => []);
  }

  async #dropOldest(): Promise<void> {
    const { dropped } = this.state.getState();
    const long = this.#all.filter(
      ({ result }) => result.rowCount > result.firstRows.length && !dropped.has(result.id),
    );
    let values = 0;
    for (const [age, { result, statement, chartOf }] of long.reverse().entries()) {
      values += result.rowCount * result.columns.length;
      if (age === 0 || values <= this.#mostValues) continue;
      const chart = chartOf();
      // The cell stops asking for its own chart first, since a later call for a chart ends an earlier one.
      this.#markDropped(result.id);
      if (chart)
        this.#markDropped(result.id, await loadCellChart(this.#connection.results, chart, statement));
      await this.#connection.queries.dropRows!(result.id);
    }
  }

  #markDropped(id: string, chart = this.state.getState().dropped.get(id)?.chart): void {
    this.state.setState(({ dropped }) => ({ dropped: new Map(dropped).set(id, { chart }) }));
  }
}
