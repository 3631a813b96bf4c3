import { createStore, useStore } from 'zustand';
import { settledOrAborted } from '../../connection/abortable.ts';
import { errorOf } from '../../connection/failure.ts';
import { MAIN_SESSION } from '../../connection/queries.ts';
import { type Scope, ScopedSession } from '../../connection/scope.ts';
import { Shelf } from '../../connection/shelf.ts';
import { DEFAULT_DATABASE } from '../../engine/running.ts';
import { notifyFailure } from '../../ui/notifications.ts';
import { perConnection, useConnection, type WorkbenchConnection } from './connection.ts';
import { SavedSettings } from './saved-settings.ts';

interface SessionSummary {
  readonly user: string;
  /** That of the worksheet in sight, which the other views show too. */
  readonly database: string;
  /** Where a cluster's session began. */
  readonly loginDatabase: string;
}

interface TurnWatch {
  readonly signal?: AbortSignal;
  /** Hears true when the work has to wait behind another worksheet's, and false when its turn has come. */
  readonly onWait?: (isWaiting: boolean) => void;
}

/** The session that the views share. It follows the saved settings. */
class MainSession {
  readonly summary = createStore<SessionSummary>(() => ({
    user: '',
    database: DEFAULT_DATABASE,
    loginDatabase: DEFAULT_DATABASE,
  }));
  readonly #connection: WorkbenchConnection;
  readonly #settings: SavedSettings;
  readonly #memory: Shelf<string>;
  #ready = Promise.resolve();
  #hasLoggedIn = false;
  #lastTurn: Promise<unknown> = Promise.resolve();
  #working = 0;

  constructor(connection: WorkbenchConnection) {
    this.#connection = connection;
    this.#settings = new SavedSettings(connection, (statement) => this.#execute(statement));
    this.#memory = new Shelf(connection, 'session');
    // The saved settings are for the built-in engine.
    if (connection.cluster) return;
    this.#applyInTurn(() => this.#restore());
    this.#settings.subscribe(() =>
      this.#applyInTurn(() => this.#settings.apply().then(() => this.refresh())),
    );
  }

  /** Await this before running anything in the session. */
  get ready(): Promise<void> {
    return this.#ready;
  }

  /**
   * Lends the session to `work`, in a scope. Scopes take turns, so no statement ever runs in another's.
   * Gives nothing if it is stopped while it waits.
   */
  async within<T>(
    scope: Scope,
    work: (session: ScopedSession) => Promise<T>,
    { signal, onWait }: TurnWatch = {},
  ): Promise<T | undefined> {
    const { queries, cluster } = this.#connection;
    const previous = Promise.all([this.ready, this.#lastTurn]);
    let session: ScopedSession | undefined;
    if (this.#working++ > 0) onWait?.(true);
    const done = settledOrAborted(previous, signal)
      .then(() => {
        if (signal?.aborted) return undefined;
        onWait?.(false);
        return work((session = new ScopedSession(queries, MAIN_SESSION, scope)));
      })
      .finally(() => this.#working--);
    this.#lastTurn = Promise.allSettled([previous, done])
      .then(() => (cluster ? undefined : session?.leave()))
      .catch((error) => notifyFailure('A worksheet’s variables could not be cleared', error));
    return done;
  }

  /** Runs a statement for its effect, in the database in sight. Rejects if it fails. */
  async run(statement: string): Promise<void> {
    await this.ready;
    await this.refresh();
    await this.within({ database: this.summary.getState().database, variables: [] }, async (session) => {
      await session.enter();
      await this.#execute(statement);
    });
    await this.refresh();
  }

  /** Makes a database the one in sight, also after a reload. */
  async show(database: string): Promise<void> {
    await this.ready;
    if (database === this.summary.getState().database) return;
    this.summary.setState({ database });
    // It is only a convenience, and a full disk has a banner of its own.
    if (!this.#connection.cluster)
      await Promise.allSettled([this.#memory.update('in-sight', () => database)]);
  }

  /** Catches up with whatever may have changed the user, or taken away the database in sight. */
  async refresh(): Promise<void> {
    const { queries, catalog, cluster } = this.#connection;
    // A banner tells if the cluster cannot be reached.
    const described = await queries
      .describeSession(MAIN_SESSION)
      .catch((error: unknown) => (cluster ? undefined : Promise.reject(error)));
    if (!described) return;
    const { user, database } = described;
    const inSight = this.summary.getState().database;
    this.summary.setState({ user });
    if (cluster && !this.#hasLoggedIn) {
      this.#hasLoggedIn = true;
      this.summary.setState({
        loginDatabase: database,
        database: inSight === DEFAULT_DATABASE ? database : inSight,
      });
    }
    if (cluster || inSight === DEFAULT_DATABASE || (await catalog.listDatabases()).includes(inSight)) return;
    if (this.summary.getState().database === inSight) this.summary.setState({ database: DEFAULT_DATABASE });
  }

  #applyInTurn(work: () => Promise<void>): void {
    this.#ready = this.#ready
      .then(work)
      .catch((error) => notifyFailure('Your settings could not be applied', error));
  }

  async #restore(): Promise<void> {
    const [database] = await Promise.all([this.#memory.get('in-sight'), this.#settings.apply()]);
    if (database) this.summary.setState({ database: database.value });
    await this.refresh();
  }

  async #execute(statement: string): Promise<void> {
    const { queries } = this.#connection;
    const { failure, result } = await queries.execute(MAIN_SESSION, statement);
    if (result) await queries.release(result.id);
    if (failure) throw errorOf(failure);
  }
}

export const mainSessionOf = perConnection((connection) => new MainSession(connection));

/** The user is empty until the session has started. */
export function useSession(): SessionSummary {
  return useStore(mainSessionOf(useConnection()).summary);
}
