import type { Result } from '../../engine/result.ts';
import { StoppedError } from '../../engine/statements/context.ts';
import { uniqueId } from '../../engine/storage/unique-id.ts';
import { HiveError } from '../../engine/types/error.ts';
import type { ConnectionEvent, Watch } from '../connection.ts';
import { failureOf } from '../failure.ts';
import type { Outcome, Queries, ResultHandle, StatementProgress } from '../queries.ts';
import type { Sessions } from './sessions.ts';

const FIRST_ROWS = 128;

export function localQueries(sessions: Sessions, emit: (event: ConnectionEvent) => void): Queries {
  const results = new Map<string, Result>();

  function keep(result: Result): ResultHandle {
    const { fields: columns, rowCount, reducerStarts } = result;
    const id = uniqueId();
    results.set(id, result);
    return { id, columns, rowCount, reducerStarts, firstRows: result.window(0, FIRST_ROWS) };
  }

  async function execute(name: string, text: string, watch?: Watch<StatementProgress>): Promise<Outcome> {
    const session = await sessions.get(name);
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
          result: result.fields.length > 0 ? keep(result) : undefined,
        }),
        (error: unknown) =>
          error instanceof StoppedError
            ? { status: 'stopped' as const }
            : { status: 'failed' as const, failure: failureOf(error) },
      );
    const { state } = session;
    sessions.keep(name, state);
    // What a session keeps to itself, from temporary tables to variables, is in no commit.
    if (Object.entries(state).some(([key, value]) => value !== before[key as keyof typeof before]))
      emit({ kind: 'catalog' });
    const milliseconds = performance.now() - started;
    return { notes: [], fileEvents: [], ...ending, log, milliseconds, database: state.database };
  }

  return {
    execute,
    async fetchRows(id, start, end, columns) {
      const result = results.get(id);
      if (!result)
        throw new HiveError('This result is no longer held', { explanation: 'Run the statement again.' });
      const rows = result.window(start, end - start);
      return columns ? rows.map((row) => row.slice(columns.start, columns.end)) : rows;
    },
    release: async (id) => void results.delete(id),
    async describeSession(name) {
      const { user, database } = (await sessions.get(name)).state;
      return { user, database };
    },
    closeSession: (name) => sessions.close(name),
  };
}
