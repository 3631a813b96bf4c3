import { createStore } from 'zustand';
import { splitScript } from '../../../engine/language.ts';
import { type Placing, type Staleness, stalenessOf } from '../../../notebook/staleness.ts';
import { perWorkspace, type WorkbenchConnection } from '../../workbench/connection.ts';
import type { Job } from '../../workbench/jobs.ts';
import { runsOf, type Script } from '../runs.ts';
import { CellResults } from './cell-results.ts';
import { asWorksheet, cellKey, notebooksOf, type StoredNotebook } from './notebooks.ts';

export interface Turn {
  readonly cellId: string;
  /** A fix or the rest of the cell, to run in place of its text. */
  readonly script?: Script;
}

/** The notebook as it was when a cell began to run. */
interface Basis extends Placing {
  /** Later runs have greater numbers. */
  readonly order: number;
}

interface QueueState {
  /** By the notebook's id, while it runs. The first turn has begun. */
  readonly queues: ReadonlyMap<string, readonly Turn[]>;
  /** By the cell's key. */
  readonly bases: ReadonlyMap<string, Basis>;
}

/** Runs each notebook's cells one after another. Every cell is a job, and ends the queue unless it succeeds. */
class CellRuns {
  readonly state = createStore<QueueState>(() => ({ queues: new Map(), bases: new Map() }));
  readonly results: CellResults;
  readonly #connection: WorkbenchConnection;
  #started = 0;

  constructor(connection: WorkbenchConnection) {
    this.#connection = connection;
    this.results = new CellResults(connection);
  }

  /** If the notebook is already running, the cells join its queue and this gives nothing. Else it gives the last job. */
  async run(notebookId: string, turns: readonly Turn[]): Promise<(Turn & { job: Job }) | undefined> {
    const earlier = this.#queueOf(notebookId);
    const queued = new Set(earlier.map(({ cellId }) => cellId));
    this.#setQueue(notebookId, [...earlier, ...turns.filter(({ cellId }) => !queued.has(cellId))]);
    if (earlier.length > 0) return undefined;
    let last: (Turn & { job: Job }) | undefined;
    try {
      for (let turn = turns[0]; turn; turn = this.#queueOf(notebookId)[0]) {
        const job = await this.#runCell(notebookId, turn);
        if (job) last = { ...turn, job };
        if (job && job.status !== 'succeeded') break;
        this.#setQueue(notebookId, this.#queueOf(notebookId).slice(1));
      }
    } finally {
      this.#setQueue(notebookId, []);
    }
    return last;
  }

  stop(notebookId: string): void {
    const [current] = this.#queueOf(notebookId);
    if (!current) return;
    this.#setQueue(notebookId, [current]);
    runsOf(this.#connection).state.getState().get(cellKey(notebookId, current.cellId))?.stop();
  }

  /** Stops the cell if it runs, and frees its results. */
  discard(notebookId: string, cellId: string): void {
    const key = cellKey(notebookId, cellId);
    const bases = new Map(this.state.getState().bases);
    if (!bases.delete(key)) return;
    runsOf(this.#connection).discard(key);
    this.results.forget(key);
    this.state.setState({ bases });
  }

  /** Why what the cell shows may not be what it would give now. */
  stalenessOf(notebook: StoredNotebook, position: number): Staleness | undefined {
    const { bases } = this.state.getState();
    const keyAt = (at: number): string => cellKey(notebook.id, notebook.cells[at]!.id);
    const basis = bases.get(keyAt(position));
    const run = runsOf(this.#connection).state.getState().get(keyAt(position));
    if (!basis || !run || run.running) return undefined;
    const changed = stalenessOf(basis, { notebook, position });
    if (changed) return changed;
    for (let at = 0; at < position; at++)
      if ((bases.get(keyAt(at))?.order ?? 0) > basis.order) return 'above-ran';
    const { outdated } = this.results.state.getState();
    return run.statements.some(({ outcome }) => outdated.has(outcome.result?.id ?? '')) ? 'data' : undefined;
  }

  /** Nothing if the cell has gone, or has nothing to run. */
  async #runCell(notebookId: string, { cellId, script }: Turn): Promise<Job | undefined> {
    const [notebooks, runs] = [notebooksOf(this.#connection), runsOf(this.#connection)];
    const notebook = notebooks.find(notebookId);
    const position = notebook?.cells.findIndex(({ id }) => id === cellId) ?? -1;
    const cell = notebook?.cells[position];
    if (!notebook || cell?.kind !== 'query') return undefined;
    if (splitScript(script?.text ?? cell.text).length === 0) {
      this.discard(notebookId, cellId);
      return undefined;
    }
    const key = cellKey(notebookId, cellId);
    const basis = { notebook, position, order: ++this.#started };
    this.results.forget(key);
    this.state.setState(({ bases }) => ({ bases: new Map(bases).set(key, basis) }));
    const job = await runs.start(asWorksheet(notebook, position), script ?? { text: cell.text, offset: 0 });
    const run = runs.state.getState().get(key);
    if (run)
      await this.results.add(
        key,
        run,
        () => notebooks.find(notebookId)?.cells.find(({ id }) => id === cellId)?.chart,
      );
    return job;
  }

  #queueOf(notebookId: string): readonly Turn[] {
    return this.state.getState().queues.get(notebookId) ?? [];
  }

  #setQueue(notebookId: string, turns: readonly Turn[]): void {
    const queues = new Map(this.state.getState().queues);
    if (turns.length > 0) queues.set(notebookId, turns);
    else queues.delete(notebookId);
    this.state.setState({ queues });
  }
}

export const cellRunsOf = perWorkspace((connection) => new CellRuns(connection));
