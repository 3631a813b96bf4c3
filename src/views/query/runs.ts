import { createStore } from 'zustand';
import { MAIN_SESSION, type StatementProgress } from '../../connection/queries.ts';
import { runScript, type ScriptStep } from '../../connection/script.ts';
import { notifyFailure } from '../../ui/notifications.ts';
import { perConnection, type WorkbenchConnection } from '../workbench/connection.ts';
import { newId } from '../workbench/ids.ts';
import { type Job, jobHistoryOf, loggedStatement } from '../workbench/jobs.ts';
import { mainSessionOf } from '../workbench/session.ts';
import { assignmentsFor } from './worksheets/variables.ts';
import type { Worksheet } from './worksheets/worksheets.ts';

/** A shorter job is stored only once, when it ends. */
const LONG_JOB_MILLISECONDS = 500;
/** Drawing every step of a long script would take longer than running it. */
const REDRAW_MILLISECONDS = 100;

export interface RunningStatement {
  readonly text: string;
  readonly log: readonly string[];
  readonly fraction?: number;
}

export interface Script {
  readonly text: string;
  /** Where it starts in the worksheet; absent if it did not come from there. */
  readonly offset?: number;
}

/** A worksheet's latest press of Execute. */
export interface Run {
  readonly id: string;
  readonly script: Script;
  /** The worksheet's text at the time. */
  readonly source: string;
  readonly startedAt: number;
  readonly statements: readonly ScriptStep[];
  /** Absent once the run is over. */
  readonly running?: RunningStatement;
  readonly stop: () => void;
}

function advance(running: RunningStatement, progress: StatementProgress): RunningStatement {
  return progress.kind === 'log'
    ? { ...running, log: [...running.log, progress.line] }
    : { ...running, fraction: progress.total > 0 ? progress.done / progress.total : undefined };
}

function jobOf(title: string, { script, startedAt, statements, running }: Run): Job {
  return {
    title,
    text: script.text,
    status: running ? 'unfinished' : (statements.at(-1)?.outcome.status ?? 'stopped'),
    startedAt,
    milliseconds: running ? undefined : Date.now() - startedAt,
    statements: statements.map(({ text, outcome }) => loggedStatement(text, outcome)),
  };
}

/** Each worksheet's run, by the worksheet's id. Runs go on whichever view is in sight. */
class Runs {
  readonly state = createStore<ReadonlyMap<string, Run>>(() => new Map());
  readonly #connection: WorkbenchConnection;

  constructor(connection: WorkbenchConnection) {
    this.#connection = connection;
  }

  /** Gives the job when it ends; nothing if the worksheet is already running. */
  async start(worksheet: Worksheet, script: Script): Promise<Job | undefined> {
    if (this.state.getState().get(worksheet.id)?.running) return undefined;
    this.discard(worksheet.id);
    const stopper = new AbortController();
    let run: Run = {
      id: newId(),
      script,
      source: worksheet.text,
      startedAt: Date.now(),
      statements: [],
      running: { text: script.text, log: [] },
      stop: () => stopper.abort(),
    };
    this.#put(worksheet.id, run);

    const isDiscarded = (): boolean => this.state.getState().get(worksheet.id)?.id !== run.id;
    const update = (change: (run: Run) => Partial<Run>): void => {
      run = { ...run, ...change(run) };
    };
    const publish = (): void => {
      if (!isDiscarded()) this.#put(worksheet.id, run);
    };
    const record = (): Job => {
      const job = { ...jobOf(worksheet.title, run), server: this.#connection.cluster?.server };
      jobHistoryOf(this.#connection).record(run.id, job);
      return job;
    };

    const timer = setTimeout(record, LONG_JOB_MILLISECONDS);
    const redrawing = setInterval(publish, REDRAW_MILLISECONDS);
    try {
      await this.#execute(worksheet, script.text, stopper.signal, update);
    } catch (error) {
      notifyFailure(`${worksheet.title} could not be run`, error);
    }
    clearTimeout(timer);
    clearInterval(redrawing);
    update(() => ({ running: undefined }));
    publish();
    if (isDiscarded()) this.#release(run);
    return record();
  }

  /** Stops the worksheet's run, and frees its results. */
  discard(worksheetId: string): void {
    const runs = new Map(this.state.getState());
    const run = runs.get(worksheetId);
    if (!run) return;
    if (run.running) run.stop();
    else this.#release(run);
    runs.delete(worksheetId);
    this.state.setState(runs, true);
  }

  async #execute(
    worksheet: Worksheet,
    script: string,
    signal: AbortSignal,
    update: (change: (run: Run) => Partial<Run>) => void,
  ): Promise<void> {
    const session = mainSessionOf(this.#connection);
    await session.ready;
    for (const assignment of assignmentsFor(worksheet)) await session.run(assignment);
    const finished = runScript(this.#connection.queries, MAIN_SESSION, script, {
      signal,
      onStart: ({ start, end }) => update(() => ({ running: { text: script.slice(start, end), log: [] } })),
      onProgress: (progress) => update(({ running }) => ({ running: running && advance(running, progress) })),
    });
    for await (const statement of finished)
      update(({ statements }) => ({ statements: [...statements, statement] }));
    session.refresh().catch((error) => notifyFailure('The database in use was not remembered', error));
  }

  #put(worksheetId: string, run: Run): void {
    this.state.setState((runs) => new Map(runs).set(worksheetId, run), true);
  }

  #release({ statements }: Run): void {
    for (const { outcome } of statements) {
      if (outcome.result) void this.#connection.queries.release(outcome.result.id);
    }
  }
}

export const runsOf = perConnection((connection) => new Runs(connection));
