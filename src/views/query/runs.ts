import { createStore } from 'zustand';
import { MAIN_SESSION, type StatementProgress, type Variables } from '../../connection/queries.ts';
import {
  holdsPassword,
  isOwnVariable,
  type Scope,
  type ScopedSession,
  stoppedOutcome,
} from '../../connection/scope.ts';
import { runScript, type ScriptStep } from '../../connection/script.ts';
import { splitScript } from '../../engine/language.ts';
import { notifyFailure } from '../../ui/notifications.ts';
import { perConnection, type WorkbenchConnection } from '../workbench/connection.ts';
import { newId } from '../workbench/ids.ts';
import { jobHistoryOf } from '../workbench/job-history.ts';
import { type Job, loggedStatement } from '../workbench/jobs.ts';
import { mainSessionOf } from '../workbench/session.ts';
import { keepRemainder, keptRemainder } from './kept-remainder.ts';
import { type Remainder, remainderAfter } from './remainder.ts';
import { freeVariables } from './worksheets/variables.ts';
import type { Worksheet } from './worksheets/worksheets.ts';
import { moveWorksheet, scopeOf, worksheetsOf } from './worksheets/worksheets-of.ts';

/** A shorter job is stored only once, when it ends. One that waits for its turn is not yet listed as running. */
const LONG_JOB_MILLISECONDS = 500;
/** Drawing every step of a long script would take longer than running it. */
const REDRAW_MILLISECONDS = 100;

export interface RunningStatement {
  readonly text: string;
  readonly log: readonly string[];
  readonly fraction?: number;
  /** The bytes that did not fit in memory and went to the disk. */
  readonly spilled?: number;
  /** Other work has the session, such as another worksheet's script. */
  readonly isWaiting?: boolean;
}

export interface Script {
  readonly text: string;
  /** Where it starts in the worksheet; absent if it did not come from there. */
  readonly offset?: number;
  /** It goes on with what an earlier run left. */
  readonly isResumption?: boolean;
}

/** A worksheet's latest press of Execute. */
export interface Run {
  readonly id: string;
  readonly script: Script;
  /** The worksheet's text at the time. */
  readonly source: string;
  /** The worksheet's database and variables at the time. */
  readonly scope: Scope;
  /** The variables that its statements have set. */
  readonly assigned?: Variables;
  /** What Retry and Skip go on with. */
  readonly remainder?: Remainder;
  readonly startedAt: number;
  readonly statements: readonly ScriptStep[];
  /** Absent once the run is over. */
  readonly running?: RunningStatement;
  readonly stop: () => void;
}

function advance(running: RunningStatement, progress: StatementProgress): RunningStatement {
  if (progress.kind === 'turn') return { ...running, isWaiting: progress.isWaiting };
  return progress.kind === 'log'
    ? { ...running, log: [...running.log, progress.line] }
    : {
        ...running,
        fraction: progress.total > 0 ? progress.done / progress.total : undefined,
        spilled: progress.spilled,
      };
}

function remainderOf(
  { source, script, statements }: Run,
  earlier: Remainder | undefined,
): Remainder | undefined {
  const { text, offset, isResumption } = script;
  const spans =
    offset === undefined
      ? []
      : splitScript(text).map(({ start, end }) => ({ start: start + offset, end: end + offset }));
  const done = statements.filter(({ outcome }) => outcome.status === 'succeeded').length;
  return remainderAfter({ source, statements: spans, done, isResumption }, earlier);
}

type Update = (change: (run: Run) => Partial<Run>) => void;

function jobOf(title: string, { script, scope, startedAt, statements, running }: Run): Job {
  return {
    title,
    text: script.text,
    ...scope,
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
    const earlier = this.state.getState().get(worksheet.id);
    if (earlier?.running) return undefined;
    const left = earlier ? earlier.remainder : this.leftBeforeReload(worksheet.id);
    this.discard(worksheet.id);
    const stopper = new AbortController();
    let run: Run = {
      id: newId(),
      script,
      source: worksheet.text,
      scope: scopeOf(this.#connection, worksheet),
      startedAt: Date.now(),
      statements: [],
      running: { text: script.text, log: [] },
      stop: () => stopper.abort(),
    };
    this.#put(worksheet.id, run);

    const isDiscarded = (): boolean => this.state.getState().get(worksheet.id)?.id !== run.id;
    const update: Update = (change) => {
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

    let isListed = false;
    const redrawing = setInterval(() => {
      publish();
      if (isListed || run.running?.isWaiting || Date.now() - run.startedAt < LONG_JOB_MILLISECONDS) return;
      isListed = true;
      record();
    }, REDRAW_MILLISECONDS);
    try {
      await this.#execute(worksheet.id, run, stopper.signal, update);
    } catch (error) {
      notifyFailure(`${worksheet.title} could not be run`, error);
    }
    clearInterval(redrawing);
    update(() => ({ running: undefined, remainder: remainderOf(run, left) }));
    publish();
    if (isDiscarded()) this.#release(run);
    else if (!this.#connection.cluster) keepRemainder(worksheet.id, run.remainder);
    return record();
  }

  /** What the worksheet's last run before a reload left undone, if that run had ended. */
  leftBeforeReload(worksheetId: string): Remainder | undefined {
    return this.#connection.cluster ? undefined : keptRemainder(worksheetId);
  }

  /** Stops the worksheet's run, and frees its results. */
  discard(worksheetId: string): void {
    if (!this.#connection.cluster) keepRemainder(worksheetId);
    const runs = new Map(this.state.getState());
    const run = runs.get(worksheetId);
    if (!run) return;
    if (run.running) run.stop();
    else this.#release(run);
    runs.delete(worksheetId);
    this.state.setState(runs, true);
  }

  async #execute(
    worksheetId: string,
    { script: { text }, scope }: Run,
    signal: AbortSignal,
    update: Update,
  ): Promise<void> {
    const onProgress = (progress: StatementProgress): void =>
      update(({ running }) => ({ running: running && advance(running, progress) }));
    const add = (step: ScriptStep): void =>
      update(({ statements }) => ({ statements: [...statements, step] }));
    const runAll = async (session: ScopedSession): Promise<Variables> => {
      if (this.#connection.cluster) await this.#refuseOthersVariables(text, scope);
      let { database } = scope;
      const steps = runScript((...args) => session.execute(...args), text, {
        signal,
        onProgress,
        onStart: ({ start, end }) => update(() => ({ running: { text: text.slice(start, end), log: [] } })),
      });
      for await (const step of steps) {
        add(step);
        if (session.database !== database)
          moveWorksheet(this.#connection, worksheetId, (database = session.database));
      }
      return session.assigned();
    };
    const main = mainSessionOf(this.#connection);
    const onWait = (isWaiting: boolean): void => onProgress({ kind: 'turn', isWaiting });
    const assigned = await main.within(scope, runAll, { signal, onWait });
    if (!assigned) {
      const { text: first, ...span } = splitScript(text)[0]!;
      return add({ span, text: first, outcome: stoppedOutcome(scope.database) });
    }
    update(() => ({ assigned }));
    const worksheets = worksheetsOf(this.#connection);
    const variables = new Map([...(worksheets.find(worksheetId)?.variables ?? []), ...assigned]);
    if (assigned.length > 0) worksheets.change(worksheetId, { variables: [...variables] });
    main.refresh().catch((error) => notifyFailure('The session could not be read', error));
  }

  /** A cluster's session cannot forget a variable, and would fill a blank field with another worksheet's value. */
  async #refuseOthersVariables(script: string, { variables }: Scope): Promise<void> {
    const blank = freeVariables(script).filter(
      (name) => isOwnVariable(name) && !new Map(variables).has(name),
    );
    if (blank.length === 0) return;
    const left = (await this.#connection.queries.describeSession(MAIN_SESSION)).variables;
    const name = left.find((variable) => blank.includes(variable[0]) && !holdsPassword(variable))?.[0];
    if (name) throw new Error(`Give ${name} a value. The cluster would use that of another worksheet.`);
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
