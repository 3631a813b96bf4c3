import { STOPPED_ON_CLUSTER } from '../../engine/errors.ts';
import { DEFAULT_DATABASE } from '../../engine/running.ts';
import type { Failure } from '../failure.ts';
import type { Outcome, Queries, StatementProgress } from '../queries.ts';
import type { Watch } from '../watch.ts';
import type { Cursor } from './cursor.ts';
import type { Cursors } from './cursors.ts';
import { ClusterError } from './hive-server.ts';
import { ClusterSession, type SessionHost } from './session.ts';

const MOST_LOG_LINES = 2000;
/** So many rows come with a statement's outcome. A plan or a list of names is of use only whole. */
const FIRST_ROWS = 1000;
const DESCRIPTION_ROWS = 100_000;
const DESCRIBES = /^\s*(?:show|desc|describe|explain|set)\b/i;

/** Statements that leave the catalogue and every table as they were. */
const ONLY_READS = /^\s*(?:select|show|desc|describe|explain(?!\s+analyze)|set|reset|use|values|list)\b/i;

interface ClusterQueries extends Queries {
  session(name: string): ClusterSession;
  closeAll(): Promise<void>;
}

/** `onChange` hears of each statement that may have changed the catalogue, or the database in use. */
export function clusterQueries(host: SessionHost, cursors: Cursors, onChange: () => void): ClusterQueries {
  const sessions = new Map<string, ClusterSession>();

  function session(name: string): ClusterSession {
    if (!sessions.has(name)) sessions.set(name, new ClusterSession(host));
    return sessions.get(name)!;
  }

  async function execute(name: string, text: string, watch?: Watch<StatementProgress>): Promise<Outcome> {
    const started = performance.now();
    const log: string[] = [];
    const firstRows = DESCRIBES.test(text) ? DESCRIPTION_ROWS : FIRST_ROWS;
    let mayHaveWritten = false;
    let ending: Pick<Outcome, 'status' | 'result' | 'failure'>;
    try {
      const ended = await session(name).execute(text, {
        signal: watch?.signal,
        onSend: () => (mayHaveWritten = !ONLY_READS.test(text)),
        onProgress(progress) {
          if (progress.kind === 'log') log.push(progress.line);
          watch?.onProgress?.(progress);
        },
      });
      const cursor = ended.status === 'succeeded' ? ended.cursor : undefined;
      await cursor
        ?.fill(firstRows)
        .catch((error: unknown) => cursor.release().then(() => Promise.reject(error)));
      ending = {
        status: ended.status,
        result: cursor && !isPlaceholder(cursor) ? cursors.keep(cursor, firstRows) : undefined,
      };
    } catch (error) {
      ending = { status: 'failed', failure: explained(ClusterError.from(error), mayHaveWritten) };
    }
    if (mayHaveWritten || /^\s*use\b/i.test(text)) onChange();
    return {
      ...ending,
      notes: ending.status === 'stopped' && mayHaveWritten ? [STOPPED_ON_CLUSTER] : [],
      log: log.slice(-MOST_LOG_LINES),
      fileEvents: [],
      milliseconds: performance.now() - started,
      database: session(name).database ?? DEFAULT_DATABASE,
      isOnCluster: true,
    };
  }

  async function closeSession(name: string): Promise<void> {
    const open = sessions.get(name);
    sessions.delete(name);
    await open?.close();
  }

  return {
    execute,
    fetchRows: async (id, start, end, columns) => {
      const rows = cursors.window(id, start, end);
      return columns ? rows.map((row) => row.slice(columns.start, columns.end)) : rows;
    },
    release: (id) => cursors.release(id),
    async describeSession(name) {
      const described = session(name);
      if (described.database === undefined) await described.open();
      return { user: described.user!, database: described.database!, variables: described.variables };
    },
    closeSession,
    session,
    async closeAll() {
      await Promise.all(Array.from(sessions.keys(), closeSession));
    },
  };
}

/** Spark answers a statement that has no rows with one empty column of this name. */
function isPlaceholder({ fields, held }: Cursor): boolean {
  return held.rowCount === 0 && fields.length === 1 && fields[0]!.name === 'Result';
}

function explained({ trouble, failure }: ClusterError, mayHaveWritten: boolean): Failure {
  if (trouble !== 'lost') return failure;
  const advice = mayHaveWritten
    ? 'The statement may or may not have taken effect, and Skep has not sent it again. Check before you repeat it.'
    : 'Run the statement again when the server is back.';
  return { ...failure, explanation: `${failure.explanation ?? ''} ${advice}`.trim() };
}
