import type { LocalConnection } from '../../connection/connection.ts';
import { Shelf } from '../../connection/shelf.ts';
import { DEFAULT_USER } from '../../engine/running.ts';
import { notifyFailure } from '../../ui/notifications.ts';

/** Each document is one setting: its id is the key. */
export const SETTINGS_SHELF = 'settings';

export const USER_NAME = 'user.name';

function statementFor(key: string, value: string | undefined): string {
  if (value !== undefined) return `SET ${key}=${value}`;
  // RESET would leave the user's name as it is.
  return key === USER_NAME ? `SET ${key}=${DEFAULT_USER}` : `RESET ${key}`;
}

/** Keeps a session in step with SETTINGS, whether this tab changes them, or another, a restore or an undo. */
export class SavedSettings {
  readonly #shelf: Shelf<string>;
  readonly #execute: (statement: string) => Promise<void>;
  #applied = new Map<string, string>();

  constructor(connection: LocalConnection, execute: (statement: string) => Promise<void>) {
    this.#shelf = new Shelf(connection, SETTINGS_SHELF);
    this.#execute = execute;
  }

  subscribe(listener: () => void): void {
    this.#shelf.subscribe(listener);
  }

  /** Only those that have changed, so that what SET has done to the others stays. */
  async apply(): Promise<void> {
    const before = this.#applied;
    const saved = new Map((await this.#shelf.list()).map(({ id, value }) => [id, value]));
    this.#applied = saved;
    for (const key of new Set([...before.keys(), ...saved.keys()])) {
      if (saved.get(key) === before.get(key)) continue;
      const statement = statementFor(key, saved.get(key));
      await this.#execute(statement).catch((error) => notifyFailure(`${statement} failed`, error));
    }
  }
}
