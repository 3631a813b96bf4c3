import type { Batch } from '../columns/batch.ts';
import type { ColumnCache } from '../execution/scan/column-cache.ts';
import { type Progress, ScanProgress } from '../execution/scan/progress.ts';
import { hasStep } from '../history/steps.ts';
import { MEMORY_BUDGET } from '../metastore/setting-definitions.ts';
import { Settings } from '../metastore/settings.ts';
import type { Fact } from '../notes/note-list.ts';
import { needsTrial, withTriedFixes } from '../notes/tried-fixes.ts';
import { StatementContext } from '../statements/context.ts';
import { runStatement } from '../statements/dispatch.ts';
import { holdingsOf } from '../statements/holdings.ts';
import type { Host } from '../statements/host.ts';
import { optimizePlan } from '../statements/query.ts';
import type { Rows } from '../statements/rows.ts';
import { runPlan } from '../statements/run-plan.ts';
import type { SessionState } from '../statements/session-state.ts';
import { newAction } from '../storage/journal.ts';
import type { Repository } from '../storage/repository.ts';
import type { Snapshot } from '../storage/snapshot.ts';
import { ConflictError } from '../storage/store.ts';
import type { Transaction } from '../storage/transaction.ts';
import { parseStatement } from '../syntax/parse.ts';
import { splitScript } from '../syntax/script.ts';
import type { Statement } from '../syntax/tree/statement.ts';
import { HiveError } from '../types/error.ts';
import type { Field } from '../types/type.ts';
import { counted, megabytes } from '../types/wording.ts';
import type { CacheWarmer } from './cache-warmer.ts';
import { fixTrials } from './fix-trials.ts';
import { ResultCollector } from './result-rows.ts';
import { type LogLine, Result } from './result.ts';

export interface ExecuteOptions {
  /** Stops the statement, which then changes nothing. */
  readonly signal?: AbortSignal;
  readonly onLog?: (line: LogLine) => void;
  readonly onProgress?: (progress: Progress) => void;
}

/** Takes a statement's rows as they come. The statement waits for it, so memory stays bounded. */
export interface RowConsumer {
  /** Called first by each statement that answers with rows, even if it finds none. */
  start(fields: readonly Field[]): void | Promise<void>;
  write(batch: Batch): void | Promise<void>;
}

/** What the sessions of a workspace share. */
export interface Engine {
  readonly repository: Repository;
  readonly host: Host;
  readonly cache: ColumnCache;
  readonly warmer: CacheWarmer;
}

export interface StatementRun extends ExecuteOptions {
  readonly statement: Statement;
  readonly text: string;
  /** What was noticed while the text was read. */
  readonly facts: readonly Fact[];
  readonly session: SessionState;
  /** Without one, the result keeps the rows. */
  readonly consumer?: RowConsumer;
}

function withOwnBudget(host: Host, { settings }: SessionState): Host {
  return settings.has(MEMORY_BUDGET)
    ? { ...host, memoryBudget: new Settings(settings).number(MEMORY_BUDGET) }
    : host;
}

/** Runs a statement as one transaction, afresh if another tab changes what it read before it commits. */
export async function commitStatement(
  engine: Engine,
  run: StatementRun,
): Promise<{ result: Result; session: SessionState }> {
  const { statement, text, session, signal, consumer } = run;
  const { repository, cache, warmer } = engine;
  const host = withOwnBudget(engine.host, session);
  cache.resize(host.memoryBudget);
  const started = host.clock();
  const lines: LogLine[] = [];
  const log = (message: string): void => {
    lines.push({ milliseconds: host.clock() - started, message });
    run.onLog?.(lines.at(-1)!);
  };
  const action = newAction(text);
  let attempts = 0;
  let hasStreamed = false;
  let snapshot: Snapshot;
  const { context, rows, kept } = await warmer.around(() =>
    repository.transact(async (transaction) => {
      // Rows that a consumer has taken cannot be taken back.
      if (hasStreamed) throw new HiveError(new ConflictError().message);
      if (attempts++ > 0) log('Another tab changed the data; starting again');
      snapshot = transaction.snapshot;
      const progress = run.onProgress && new ScanProgress(host.clock, run.onProgress);
      const context = new StatementContext({
        text,
        transaction,
        session,
        host,
        cache,
        signal,
        progress,
        log,
        afterScript: (script) => tryScript(script, { repository, cache, host }, run),
      });
      run.facts.forEach(context.report);
      const collector = new ResultCollector(holdingsOf(context).space);
      try {
        await context.checkpoint();
        const rows = (await runStatement(statement, context)) ?? undefined;
        hasStreamed = rows !== undefined && consumer !== undefined;
        if (rows) await deliver(rows, consumer ?? collector, context);
        await context.checkpoint();
        return { context, rows, kept: await collector.finish() };
      } catch (error) {
        collector.abandon();
        throw error;
      } finally {
        holdingsOf(context).release();
        cache.resize(host.memoryBudget);
      }
    }, action),
  );
  const { totalBytes } = holdingsOf(context).space.queue;
  if (totalBytes > 0) log(`Spilled ${megabytes(totalBytes)} in all`);
  const dealt = context.workers?.tally.dealt;
  if (dealt) log(`Other threads did ${counted(dealt, 'morsel')} of the work`);
  log(rows ? `OK, ${counted(context.rowCount, 'row')}` : 'OK');
  const { reducerStarts, planRuns, hdfs } = context;
  let notes = context.notes.all;
  if (notes.some(needsTrial)) {
    const [before, after] = [
      { snapshot: snapshot!, session },
      { snapshot: repository.snapshot, session: context.session },
    ];
    const trials = fixTrials({ repository, host, cache }, { text, statement, before, after, signal });
    notes = await withTriedFixes(notes, trials);
  }
  const result = new Result(rows?.columns ?? [], kept, {
    notes,
    reducerStarts,
    planRuns,
    log: lines,
    fileEvents: hdfs.events,
    step: hasStep(repository.snapshot, action.id) ? action.id : undefined,
    explainNull: nullExplainer({ repository, cache, host }, run),
    isOutdated: outdatedTest(context.transaction, repository),
  });
  return { result, session: context.session };
}

/** Runs a note's fix where nobody sees it, and gives the state that it would leave. */
async function tryScript(
  script: string,
  { repository, host, cache }: Omit<Engine, 'warmer'>,
  { session, signal }: StatementRun,
): Promise<StatementContext> {
  const options = { transaction: repository.view(), host, cache, signal, log: () => {} };
  for (const { text } of splitScript(script)) {
    const context = new StatementContext({ ...options, text, session });
    await runStatement(parseStatement(text), context);
    session = context.session;
  }
  return new StatementContext({ ...options, text: '', session });
}

/** A function of its own, so that the test keeps nothing else of the statement in memory. */
function outdatedTest(transaction: Transaction, repository: Repository): Result['isOutdated'] {
  return () => !transaction.wouldReadAlike(repository.snapshot);
}

function nullExplainer(
  { repository, host, cache }: Omit<Engine, 'warmer'>,
  { statement, text, session }: StatementRun,
): Result['explainNull'] {
  if (statement.kind !== 'query') return undefined;
  return async (cell, signal) => {
    const { traceNull } = await import('../notes/nulls/trace-null.ts');
    const context = new StatementContext({
      text,
      transaction: repository.view(),
      session,
      host,
      cache,
      signal,
      log: () => {},
    });
    return traceNull(statement.query, cell, context, (plan) => runPlan(optimizePlan(plan, context), context));
  };
}

async function deliver(
  { columns, batches }: Rows,
  consumer: RowConsumer,
  context: StatementContext,
): Promise<void> {
  await consumer.start(columns);
  for await (const batch of batches) {
    context.rowCount += batch.length;
    await consumer.write(batch);
    await context.checkpoint();
  }
}
