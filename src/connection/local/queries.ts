import { splitScript } from '../../engine/language.ts';
import { RESULT_TOO_LARGE, StoppedError } from '../../engine/running.ts';
import { settledOrAborted } from '../abortable.ts';
import type { ConnectionEvent } from '../connection.ts';
import type { Watch } from '../watch.ts';
import { failureOf } from '../failure.ts';
import type { Outcome, Queries, StatementProgress } from '../queries.ts';
import { stoppedOutcome } from '../scope.ts';
import type { HeldResults } from './held-results.ts';
import { hasChanged, type Sessions } from './sessions.ts';

const HIVEVAR = 'hivevar:';

function endingOf(error: unknown, text: string): Pick<Outcome, 'status' | 'failure' | 'isTooLarge'> {
  if (error instanceof StoppedError) return { status: 'stopped' };
  const failure = failureOf(error);
  // A sourced file may write as well as read, so it is never offered to be run again.
  const isTooLarge =
    failure.headline.endsWith(RESULT_TOO_LARGE) && !/^source\b/i.test(splitScript(text)[0]!.text);
  return { status: 'failed', failure, isTooLarge };
}

export function localQueries(
  sessions: Sessions,
  held: HeldResults,
  emit: (event: ConnectionEvent) => void,
): Queries {
  async function execute(name: string, text: string, watch?: Watch<StatementProgress>): Promise<Outcome> {
    const session = await sessions.get(name);
    if (session.backlog) {
      watch?.onProgress?.({ kind: 'turn', isWaiting: true });
      await settledOrAborted(session.backlog, watch?.signal);
      if (watch?.signal?.aborted) return stoppedOutcome(session.state.database);
      watch?.onProgress?.({ kind: 'turn', isWaiting: false });
    }
    const before = session.state;
    const started = performance.now();
    const log: string[] = [];
    const ending = await session
      .execute(text, {
        signal: watch?.signal,
        onProgress: (progress) => watch?.onProgress?.({ kind: 'work', ...progress }),
        onLog({ message }) {
          log.push(message);
          watch?.onProgress?.({ kind: 'log', line: message });
        },
      })
      .then(
        (result) => ({
          status: 'succeeded' as const,
          notes: result.notes,
          fileEvents: result.fileEvents,
          step: result.step,
          ...(result.fields.length > 0 ? { result: held.keep(result) } : { stageGraphs: result.stageGraphs }),
        }),
        (error: unknown) => endingOf(error, text),
      );
    const { state } = session;
    sessions.keep(name, state);
    // What a session keeps to itself, from temporary tables to variables, is in no commit.
    if (hasChanged(before, state)) emit({ kind: 'catalog' });
    const milliseconds = performance.now() - started;
    return { notes: [], fileEvents: [], ...ending, log, milliseconds, database: state.database };
  }

  return {
    execute,
    async fetchRows(id, start, end, columns) {
      const rows = await held.get(id).textRows(start, end - start);
      return columns ? rows.map((row) => row.slice(columns.start, columns.end)) : rows;
    },
    fetchStageGraphs: async (id) => held.stageGraphsOf(id),
    explainNull: async (id, row, column, watch) =>
      held.originOf(id).explainNull?.({ batches: held.get(id).batches, row, column }, watch?.signal),
    findOutdated: async (ids) => ids.filter((id) => held.isOutdated(id)),
    dropRows: async (id) => held.dropRows(id),
    release: async (id) => held.release(id),
    async describeSession(name) {
      const { user, database, settings, variables } = (await sessions.get(name)).state;
      const hivevars = [...variables].filter(([key]) => key.startsWith(HIVEVAR));
      return {
        user,
        database,
        variables: [
          ...hivevars.map(([key, value]) => [key.slice(HIVEVAR.length), value] as const),
          ...Array.from(settings, ([key, value]) => [`hiveconf:${key}`, value] as const),
        ],
      };
    },
    async unsetVariable(name, variable) {
      const session = await sessions.get(name);
      await session.unsetVariable(HIVEVAR + variable);
      sessions.keep(name, session.state);
      emit({ kind: 'catalog' });
    },
    closeSession: (name) => sessions.close(name),
  };
}
