import { createStore, useStore } from 'zustand';
import { errorOf } from '../../connection/failure.ts';
import { MAIN_SESSION, type SessionSummary } from '../../connection/queries.ts';
import { Shelf } from '../../connection/shelf.ts';
import { findSetting } from '../../engine/catalog.ts';
import { notifyFailure } from '../../ui/notifications.ts';
import { perConnection, useConnection, type WorkbenchConnection } from './connection.ts';

/** Each document is one setting: its id is the key. */
export const SETTINGS_SHELF = 'settings';

/** The session that the views share. It starts with the saved settings, in the database that was last used. */
class MainSession {
  readonly summary = createStore<SessionSummary>(() => ({ user: '', database: 'default' }));
  /** Await this before running anything in the session. */
  readonly ready: Promise<void>;
  readonly #connection: WorkbenchConnection;
  readonly #settings: Shelf<string>;
  readonly #memory: Shelf<string>;

  constructor(connection: WorkbenchConnection) {
    this.#connection = connection;
    this.#settings = new Shelf(connection, SETTINGS_SHELF);
    this.#memory = new Shelf(connection, 'session');
    // The saved settings are for the built-in engine.
    this.ready = connection.cluster
      ? Promise.resolve()
      : this.#restore().catch((error) => notifyFailure('Your settings could not be applied', error));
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

  /** Sets it now and at every later start. A value that Hive refuses is not kept. */
  async saveSetting(key: string, value: string): Promise<void> {
    await this.run(`SET ${key}=${value}`);
    await this.#settings.update(key, () => value);
  }

  async removeSetting(key: string): Promise<void> {
    // RESET alone would leave the user's name as it is.
    const definition = findSetting(key);
    await this.run(definition ? `SET ${key}=${definition.default}` : `RESET ${key}`);
    await this.#settings.remove(key);
  }

  async #restore(): Promise<void> {
    const [settings, database, databases] = await Promise.all([
      this.#settings.list(),
      this.#memory.get('database'),
      this.#connection.catalog.listDatabases(),
    ]);
    const statements = settings.map(({ id, value }) => `SET ${id}=${value}`);
    if (database && databases.includes(database.value)) statements.push(`USE \`${database.value}\``);
    for (const statement of statements) {
      await this.#execute(statement).catch((error) => notifyFailure(`${statement} failed`, error));
    }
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
