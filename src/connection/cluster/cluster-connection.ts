import type { Connection, ConnectionEvent } from '../connection.ts';
import { MAIN_SESSION, type ResultHandle, type TextRow } from '../queries.ts';
import type { RowProgress } from '../results.ts';
import { resultsOnDemand } from '../results/on-demand.ts';
import type { ResultSource } from '../results/source.ts';
import type { Watch } from '../watch.ts';
import { ClusterCatalog } from './catalog.ts';
import { Cursors } from './cursors.ts';
import { ClusterError, type ClusterLogin, type HiveServer, type OpenedSession } from './hive-server.ts';
import { textRowsIn } from './pages.ts';
import { clusterQueries } from './queries.ts';
import type { SessionHost } from './session.ts';
import { SerialQueue } from './serial-queue.ts';

const CATALOG_SESSION = 'catalog';

/** What only a cluster needs. Arguments and answers are plain data. */
export interface ClusterControl {
  /** Opens a session, and keeps the login in memory for later ones. Nothing is sent before this. */
  logIn(session: string, login: ClusterLogin): Promise<OpenedSession>;
  /** Tries the server again, as the same user. */
  reconnect(session: string): Promise<void>;
  /** The same result, with up to `rowCount` rows to show. */
  fetchMore(result: string, rowCount: number, watch?: Watch<RowProgress>): Promise<ResultHandle>;
}

export interface ClusterConnection extends Connection {
  readonly cluster: ClusterControl;
  /** Hands on all the rows of a result, page by page, in bounded memory. */
  readRows(result: string, consume: (rows: TextRow[]) => unknown, signal?: AbortSignal): Promise<void>;
  close(): Promise<void>;
}

const TIMER_HOST: ResultSource['host'] = {
  clock: Date.now,
  yieldToHost: () => new Promise((resolve) => setTimeout(resolve)),
};

export function clusterConnection(server: HiveServer, host = TIMER_HOST): ClusterConnection {
  const listeners = new Set<(event: ConnectionEvent) => void>();
  const emit = (event: ConnectionEvent): void => listeners.forEach((listener) => listener(event));
  const opener = new SessionOpener(server);
  const cursors = new Cursors();
  let wasInTrouble = false;

  function catalogChanged(): void {
    catalog.forget();
    emit({ kind: 'catalog' });
  }

  const sessionHost: SessionHost = {
    server,
    open: () => opener.open(),
    onContact(error) {
      if (!error && !wasInTrouble) return;
      wasInTrouble = error !== undefined;
      emit({ kind: 'cluster', trouble: error && { kind: error.trouble, failure: error.failure } });
      if (!error) catalogChanged();
    },
  };
  const queries = clusterQueries(sessionHost, cursors, catalogChanged);
  const catalog = new ClusterCatalog(queries.session(CATALOG_SESSION), () =>
    queries.describeSession(MAIN_SESSION),
  );

  return {
    queries,
    catalog: catalog.service,
    results: resultsOnDemand(async () => (await import('./results.ts')).clusterResults(cursors, host)),
    cluster: {
      logIn(session, login) {
        opener.login = login;
        return queries.session(session).open();
      },
      async reconnect(session) {
        opener.login ??= {};
        await queries.session(session).ask({ kind: 'databases' });
      },
      fetchMore: (...args) => cursors.fetchMore(...args),
    },
    readRows(result, consume, signal) {
      const cursor = cursors.get(result);
      return cursor.drain((page) => consume(textRowsIn(page, cursor.fields)), signal);
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    close: () => queries.closeAll(),
  };
}

/** Opens one session at a time and forgets a login that is refused, so that a wrong password locks no account. */
class SessionOpener {
  login?: ClusterLogin;
  readonly #server: HiveServer;
  readonly #queue = new SerialQueue();
  #refusal = new ClusterError('login', { headline: 'Nobody is logged in to the cluster' });

  constructor(server: HiveServer) {
    this.#server = server;
  }

  open(): Promise<OpenedSession> {
    return this.#queue.run(async () => {
      const { login } = this;
      if (!login) throw this.#refusal;
      return this.#server.open(login).catch((error: ClusterError) => {
        if (error.trouble === 'login' && this.login === login)
          [this.login, this.#refusal] = [undefined, error];
        throw error;
      });
    });
  }
}
