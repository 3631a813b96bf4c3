import type { LocalConnection } from '../../connection/connection.ts';
import type { ResultHandle } from '../../connection/queries.ts';
import { Shelf } from '../../connection/shelf.ts';
import { uniqueId } from '../../engine/store.ts';
import type { Action } from '../formats/submission.ts';

/** An action, and a text that sorts as its time does. */
export interface Entry {
  readonly moment: string;
  readonly action: Action;
}

export interface LastQuery {
  readonly moment: string;
  readonly session: string;
  readonly text: string;
  /** The id of the shell line that ran it. */
  readonly line?: string;
  readonly result: ResultHandle;
  /** What it read, if the lab has a check for that. */
  readonly sources: readonly string[];
}

export interface JournalListener {
  onQuery(query: LastQuery): void;
  /** Something was done that a replay will not repeat. */
  onGap(error: unknown): void;
  /** A file with the lab's rows was edited or uploaded in a way that cannot be repeated on other data. */
  onFixedEdit?(path: string): void;
}

/** The stored list of what a student has done in a lab, and the last query, which Check judges. */
export class Journal {
  readonly #connection: LocalConnection;
  readonly #listener: JournalListener;
  readonly #shelf: Shelf<Action>;
  /** Sessions end with the page, so their names are made its own. */
  readonly page = uniqueId();
  /** The student's queries whose results are still shown, by the result's id. */
  readonly #shown = new Map<string, LastQuery>();
  #time = 0;
  #lastQuery?: LastQuery;
  /** The view has let go of the last query's rows, which are kept for Check. */
  #isLastReleased = false;

  constructor(connection: LocalConnection, listener: JournalListener) {
    this.#connection = connection;
    this.#listener = listener;
    this.#shelf = new Shelf(connection, 'lab-journal');
  }

  get lastQuery(): LastQuery | undefined {
    return this.#lastQuery;
  }

  now(): string {
    this.#time = Math.max(this.#time + 1, Date.now() * 1000);
    return `${this.#time}-${this.page}`;
  }

  async entries(): Promise<Entry[]> {
    return (await this.#shelf.list()).map(({ id, value }) => ({ moment: id, action: value }));
  }

  /** It replaces any entry of the same moment. */
  async save({ moment, action }: Entry): Promise<void> {
    if (action.kind === 'gap') this.#listener.onGap(new Error(action.reason));
    await this.#shelf.update(moment, () => action).catch((error) => this.#listener.onGap(error));
  }

  async remove(moment: string): Promise<void> {
    await this.#shelf.remove(moment).catch((error) => this.#listener.onGap(error));
  }

  hold(query: LastQuery): void {
    if (this.#isLastReleased) void this.#connection.queries.release(this.#lastQuery!.result.id);
    this.#shown.set(query.result.id, query);
    this.#lastQuery = query;
    this.#isLastReleased = false;
    this.#listener.onQuery(query);
  }

  queryOf(result: string): LastQuery | undefined {
    return this.#shown.get(result);
  }

  async release(result: string): Promise<void> {
    this.#shown.delete(result);
    if (result === this.#lastQuery?.result.id) this.#isLastReleased = true;
    else await this.#connection.queries.release(result);
  }
}
