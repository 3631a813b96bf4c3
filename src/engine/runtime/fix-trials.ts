// Runs the fixes of notes in transactions that are never committed, on the first rows of each table.
import type { ColumnCache } from '../execution/scan/column-cache.ts';
import { withLibraries } from '../functions/libraries.ts';
import { parentOf } from '../hdfs/path.ts';
import type { Note } from '../notes/note.ts';
import { type ErrorTrials, type FixTrials, type Trial, TrialStopped } from '../notes/tried-fixes.ts';
import { someOperator } from '../plan/traverse.ts';
import { StatementContext, StoppedError } from '../statements/context.ts';
import { runStatement } from '../statements/dispatch.ts';
import { asHiveError } from '../statements/errors.ts';
import { plansOf } from '../statements/explain.ts';
import type { Host } from '../statements/host.ts';
import { hasTwin } from '../statements/load/same-file.ts';
import { optimizePlan } from '../statements/query.ts';
import type { Rows } from '../statements/rows.ts';
import { runWatched } from '../statements/run-plan.ts';
import type { SessionState } from '../statements/session-state.ts';
import type { Repository } from '../storage/repository.ts';
import type { Snapshot } from '../storage/snapshot.ts';
import { Transaction } from '../storage/transaction.ts';
import { parseStatement } from '../syntax/parse.ts';
import { splitScript } from '../syntax/script.ts';
import type { Statement } from '../syntax/tree/statement.ts';

const SAMPLE_ROWS = 100_000;
/** For all the trials of a statement. A join can be slow on few rows. */
const MILLISECONDS = 5000;

interface State {
  readonly snapshot: Snapshot;
  readonly session: SessionState;
}

export interface TriedStatement {
  readonly text: string;
  readonly statement: Statement;
  readonly before: State;
  readonly after: State;
  readonly signal?: AbortSignal;
}

interface Surroundings {
  readonly repository: Repository;
  readonly host: Host;
  readonly cache: ColumnCache;
}

async function countRows(batches: Rows['batches'] = []): Promise<number> {
  let rows = 0;
  for await (const { length } of batches) rows += length;
  return rows;
}

/** Runs a statement, but of one that writes rows only the queries. Gives the number of rows. */
async function runWithoutWriting(statement: Statement, context: StatementContext): Promise<number> {
  const plans = plansOf(statement, context).map(({ plan }) => plan);
  // A script of TRANSFORM is the user's program, which is not run behind their back.
  if (plans.some((plan) => someOperator(plan, ({ kind }) => kind === 'transform'))) return 0;
  if (statement.kind === 'query' || plans.length === 0)
    return countRows((await runStatement(statement, context))?.batches);
  let rows = 0;
  for (const plan of plans) rows += await countRows(runWatched(optimizePlan(plan, context), context));
  return rows;
}

/** A file that a script has removed, though its folder has no other with the same bytes. */
async function lostFile(script: StatementContext, before: StatementContext): Promise<string | undefined> {
  const { hdfs } = script;
  for (const { kind, path } of hdfs.events) {
    const file = (kind === 'trashed' || kind === 'deleted') && before.hdfs.stat(path);
    if (file && !(await hasTwin(file, hdfs.list(parentOf(path)), before))) return path;
  }
  return undefined;
}

type Perform = (statement: Statement, context: StatementContext, position: number) => Promise<number>;

async function analyseOnly(statement: Statement, context: StatementContext): Promise<number> {
  plansOf(statement, context);
  return 0;
}

/** Runs statements one after another, and throws away all that they change. */
type Attempt = (
  texts: readonly string[],
  start: State,
  perform: Perform,
  guardsFiles?: boolean,
) => Promise<Trial>;

/** The attempts for one statement, which share a time limit. */
function attempter({ repository, host, cache }: Surroundings, signal: AbortSignal | undefined): Attempt {
  const stop = new AbortController();
  const deadline = host.clock() + MILLISECONDS;
  const trialHost: Host = {
    ...host,
    sampleRows: SAMPLE_ROWS,
    picturesShuffles: false,
    // Both sides of a comparison draw the same numbers, and the host's own sequence is left alone.
    random: () => 0.5,
    async yieldToHost() {
      await host.yieldToHost();
      if (signal?.aborted || host.clock() > deadline) stop.abort();
    },
  };
  const contextFor = (text: string, transaction: Transaction, session: SessionState): StatementContext =>
    new StatementContext({
      text,
      transaction,
      session,
      host: trialHost,
      cache,
      signal: stop.signal,
      log() {},
    });

  return (texts, start, perform, guardsFiles = false) => {
    return withLibraries(async () => {
      const transaction = new Transaction(repository.store, start.snapshot, repository.newStaging());
      const untouched = contextFor('', new Transaction(repository.store, start.snapshot), start.session);
      const notes: Note[] = [];
      let [{ session }, rows] = [start, 0];
      try {
        for (const [position, text] of texts.entries()) {
          const context = contextFor(text, transaction, session);
          rows = await perform(parseStatement(text, context.report), context, position);
          notes.push(...context.notes.all);
          session = context.session;
          const lost = guardsFiles && (await lostFile(context, untouched));
          if (lost) return { notes, rows, lostFile: lost };
        }
        return { notes, rows };
      } finally {
        for (const participant of transaction.participants) participant.end(false);
        await transaction.staging.release();
      }
    }).catch((error: unknown) =>
      Promise.reject(error instanceof StoppedError ? new TrialStopped() : asHiveError(error)),
    );
  };
}

const statementsOf = (script: string): string[] => splitScript(script).map(({ text }) => text);

export function fixTrials(surroundings: Surroundings, tried: TriedStatement): FixTrials {
  const { text, statement, before, after, signal } = tried;
  const attempt = attempter(surroundings, signal);
  const again = statement.kind === 'query' || statement.kind === 'insert' ? [text] : [];
  return {
    text,
    instead: (other) => attempt([other], before, runWithoutWriting),
    analyse: (other) => attempt([other], before, analyseOnly),
    after: (script) => attempt([...statementsOf(script), ...again], after, runWithoutWriting, true),
  };
}

export function errorTrials(
  surroundings: Surroundings,
  text: string,
  session: SessionState,
  signal?: AbortSignal,
): ErrorTrials {
  const attempt = attempter(surroundings, signal);
  const start = { snapshot: surroundings.repository.snapshot, session };
  return {
    text,
    analyse: (other) => attempt([other], start, analyseOnly),
    before(script, andAnalyses) {
      const texts = statementsOf(script);
      const perform: Perform = async (statement, context, position) =>
        position < texts.length
          ? countRows((await runStatement(statement, context))?.batches)
          : analyseOnly(statement, context);
      return attempt(andAnalyses ? [...texts, text] : texts, start, perform);
    },
  };
}
