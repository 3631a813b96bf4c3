import { createStore, useStore } from 'zustand';
import { errorOf } from '../../connection/failure.ts';
import { MAIN_SESSION, type SessionSummary } from '../../connection/queries.ts';
import { Shelf } from '../../connection/shelf.ts';
import { notifyFailure } from '../../ui/notifications.ts';
import { perConnection, useConnection, type WorkbenchConnection } from './connection.ts';
import { SavedSettings } from './saved-settings.ts';

/** The session that the views share. It follows the saved settings, and starts in the database that was last used. */
class MainSession {
  readonly summary = createStore<SessionSummary>(() => ({ user: '', database: 'default' }));
  readonly #connection: WorkbenchConnection;
  readonly #settings: SavedSettings;
  readonly #memory: Shelf<string>;
  #ready = Promise.resolve();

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

  /** Runs a statement for its effect. Rejects if it fails. */
  async run(statement: string): Promise<void> {
    await this.ready;
    await this.#execute(statement);
    await this.refresh();
  }

  /** Catches up with statements that may have changed the user or the database. */
  async refresh(): Promise<void> {
    const describing = this.#connection.queries.describeSession(MAIN_SESSION);
    // A banner tells if the cluster cannot be reached.
    if (this.#connection.cluster) return describing.then(this.summary.setState, () => {});
    const summary = await describing;
    const hasMoved = summary.database !== this.summary.getState().database;
    this.summary.setState(summary);
    if (hasMoved) await this.#memory.update('database', () => summary.database);
  }

  #applyInTurn(work: () => Promise<void>): void {
    this.#ready = this.#ready
      .then(work)
      .catch((error) => notifyFailure('Your settings could not be applied', error));
  }

  async #restore(): Promise<void> {
    const [database, databases] = await Promise.all([
      this.#memory.get('database'),
      this.#connection.catalog.listDatabases(),
      this.#settings.apply(),
    ]);
    if (database && databases.includes(database.value)) await this.#execute(`USE \`${database.value}\``);
    this.summary.setState(await this.#connection.queries.describeSession(MAIN_SESSION));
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
