import type { LocalConnection } from '../../connection/connection.ts';
import type { Queries, ResultHandle } from '../../connection/queries.ts';
import { Shelf } from '../../connection/shelf.ts';
import { HiveError } from '../../engine/errors.ts';
import { uniqueId } from '../../engine/store.ts';
import { type Action, REPLAYED_CALLS } from '../formats/submission.ts';
import { packArguments } from './call-arguments.ts';

const MAX_UPLOAD_BYTES = 2e6;

/** An action, and a text that sorts as its time does. */
export interface Entry {
  readonly moment: string;
  readonly action: Action;
}

export interface LastQuery {
  readonly moment: string;
  readonly session: string;
  readonly text: string;
  readonly result: ResultHandle;
}

export interface JournalListener {
  onQuery(query: LastQuery): void;
  /** Something was done that a replay will not repeat. */
  onGap(error: unknown): void;
}

type Method = (...args: unknown[]) => Promise<unknown>;

/** Keeps everything that changes a lab's workspace, from whichever view it comes, so that it can be replayed. */
export class Journal {
  /** The workspace, for the workbench to use. */
  readonly connection: LocalConnection;
  readonly #inner: LocalConnection;
  readonly #listener: JournalListener;
  readonly #shelf: Shelf<Action>;
  /** Sessions end with the page, so their names are made its own. */
  readonly #page = uniqueId();
  #time = 0;
  #lastQuery?: LastQuery;
  /** The view has let go of the last query's rows, which are kept for Check. */
  #isLastReleased = false;

  constructor(inner: LocalConnection, listener: JournalListener) {
    this.#inner = inner;
    this.#listener = listener;
    this.#shelf = new Shelf(inner, 'lab-journal');
    const overrides = new Map<string, unknown>([
      ...REPLAYED_CALLS.map((method) => [method, this.#recording(method)] as const),
      ['queries.execute', this.#execute],
      ['queries.release', this.#release],
      ['files.save', this.#save],
      ['history.undo', this.#travel('undo')],
      ['history.redo', this.#travel('redo')],
    ]);
    const watched = <T extends object>(name: string, service: T): T =>
      new Proxy(service, {
        get: (_, key) => overrides.get(`${name}.${String(key)}`) ?? Reflect.get(service, key),
      });
    this.connection = {
      ...inner,
      queries: watched('queries', inner.queries),
      files: watched('files', inner.files),
      imports: watched('imports', inner.imports),
      history: watched('history', inner.history),
    };
  }

  get lastQuery(): LastQuery | undefined {
    return this.#lastQuery;
  }

  now(): string {
    this.#time = Math.max(this.#time + 1, Date.now() * 1000);
    return `${this.#time}-${this.#page}`;
  }

  async entries(): Promise<Entry[]> {
    return (await this.#shelf.list()).map(({ id, value }) => ({ moment: id, action: value }));
  }

  async #record(action: Action): Promise<void> {
    await this.#shelf.save(this.now(), action, undefined).catch((error) => this.#listener.onGap(error));
  }

  readonly #execute: Queries['execute'] = async (name, text, ...watch) => {
    const outcome = await this.#inner.queries.execute(name, text, ...watch);
    const { status, result, step: change } = outcome;
    const session = `${name}@${this.#page}`;
    // The terminal's clients read settings by themselves, between the student's statements.
    if (status !== 'succeeded' || (result && /^set\b/i.test(text))) return outcome;
    // A query changes nothing, and is handed in only if it is checked as an answer.
    if (result && !change) this.#hold({ moment: this.now(), session, text, result });
    else await this.#record({ kind: 'statement', session, text, change });
    return outcome;
  };

  #hold(query: LastQuery): void {
    if (this.#isLastReleased) void this.#inner.queries.release(this.#lastQuery!.result.id);
    this.#lastQuery = query;
    this.#isLastReleased = false;
    this.#listener.onQuery(query);
  }

  readonly #release: Queries['release'] = async (id) => {
    if (id === this.#lastQuery?.result.id) this.#isLastReleased = true;
    else await this.#inner.queries.release(id);
  };

  /** A file's content id will be another in the replay. */
  readonly #save: LocalConnection['files']['save'] = async (path, data, contentId) => {
    const saved = await this.#inner.files.save(path, data, contentId);
    await this.#recordCall('files.write', [path, data, 'replace']);
    return saved;
  };

  #travel(kind: 'undo' | 'redo'): (changes: readonly string[]) => Promise<void> {
    return async (changes) => {
      await this.#inner.history[kind](changes);
      await this.#record({ kind, changes: [...changes] });
    };
  }

  #recording(method: (typeof REPLAYED_CALLS)[number]): Method {
    return async (...args) => {
      const answer = await methodOf(this.#inner, method)(...args);
      const isWatch = (arg: unknown): boolean =>
        arg instanceof Object && ('signal' in arg || 'onProgress' in arg);
      await this.#recordCall(
        method,
        args.filter((arg) => arg !== undefined && !isWatch(arg)),
      );
      return answer;
    };
  }

  async #recordCall(method: (typeof REPLAYED_CALLS)[number], given: unknown[]): Promise<void> {
    const args = await packArguments(given, MAX_UPLOAD_BYTES);
    if (args) await this.#record({ kind: 'call', method, args, change: await latestChange(this.#inner) });
    else this.#listener.onGap(new HiveError(`Files over ${MAX_UPLOAD_BYTES / 1e6} MB are not handed in.`));
  }
}

export function methodOf(connection: LocalConnection, method: (typeof REPLAYED_CALLS)[number]): Method {
  const [service, name] = method.split('.') as ['files' | 'imports' | 'history', string];
  return Reflect.get(connection[service], name);
}

/** The step of the undo history that would be taken back first. */
export async function latestChange({ history }: LocalConnection): Promise<string | undefined> {
  return (await history.list()).steps.findLast(({ undone }) => !undone)?.id;
}
