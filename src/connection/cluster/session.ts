import { HiveError } from '../../engine/errors.ts';
import { quoteName } from '../../engine/language.ts';
import type { Watch } from '../watch.ts';
import type { StatementProgress, TextRow, Variables } from '../queries.ts';
import { ClusterError, type HiveServer, type OpenedSession, type OperationRequest } from './hive-server.ts';
import { type Ending, follow } from './operation.ts';
import { SerialQueue } from './serial-queue.ts';

const SETS = /^(?:set\s+[^=\s]+\s*=|set\s+(?:role|time\s+zone)\b|reset\b)/i;
/** Statements that leave session state, such as a temporary table, which a new session cannot restore. */
const LEAVES_STATE =
  /^(?:create\s+(?:or\s+replace\s+)?(?:global\s+)?temp|add\s|cache\s|declare\s|set\s+(?:catalog|var|variable)\s|start\s+transaction)/i;

export interface SessionHost {
  readonly server: HiveServer;
  open(): Promise<OpenedSession>;
  /** Hears after each call whether the server could be used. */
  onContact(error?: ClusterError): void;
}

interface StatementWatch extends Watch<StatementProgress> {
  /** Called just before the statement is sent. */
  onSend(): void;
}

/**
 * A session that outlives the server's. When that is lost, the next statement opens another, with the same settings
 * and database. No statement that may have run is sent again.
 */
export class ClusterSession {
  /** Both are absent until it has first been opened. */
  user?: string;
  database?: string;
  readonly #host: SessionHost;
  readonly #queue = new SerialQueue();
  #opened?: OpenedSession;
  #settings: string[] = [];
  #hasTemporaryState = false;
  /** How this session differs from the one that was lost, until the user has been told. */
  #losses: string[] = [];

  constructor(host: SessionHost) {
    this.#host = host;
  }

  /** As its SET statements have given them. */
  get variables(): Variables {
    const variables = new Map<string, string>();
    for (const setting of this.#settings) {
      const [, prefix, key, value] =
        /^set\s+(hivevar:|hiveconf:)?([^=\s]+)\s*=\s*(.*)$/is.exec(setting) ?? [];
      if (key) variables.set(prefix === 'hivevar:' ? key : `hiveconf:${key}`, value!);
    }
    return [...variables];
  }

  open(): Promise<OpenedSession> {
    return this.#inTurn(() => this.#open());
  }

  execute(text: string, watch: StatementWatch): Promise<Ending> {
    return this.#inTurn(async () => {
      const operation = await this.#whenOpen(async (id) => {
        if (watch.signal?.aborted) return undefined;
        this.#reportLosses();
        watch.onSend();
        return this.#host.server.start(id, { kind: 'statement', text });
      });
      if (operation === undefined) return { status: 'stopped' };
      const ending = await follow(this.#host.server, operation, watch);
      if (ending.status === 'succeeded') await this.#remember(text.trim());
      return ending;
    });
  }

  /** All the rows of a small answer. */
  ask(request: OperationRequest): Promise<TextRow[]> {
    return this.#inTurn(async () =>
      this.#rowsOf(await this.#whenOpen((id) => this.#host.server.start(id, request))),
    );
  }

  async close(): Promise<void> {
    const opened = this.#opened;
    this.#opened = undefined;
    if (opened) await this.#host.server.close(opened.id).catch(() => {});
  }

  /** Tries a new session only if the old one had ended before the call, which therefore ran nothing. */
  async #whenOpen<T>(send: (session: string) => Promise<T>): Promise<T> {
    const { id } = await this.#open();
    return send(id).catch(async (error: unknown) => {
      if (ClusterError.from(error).trouble !== 'expired') throw error;
      await this.close();
      return send((await this.#open()).id);
    });
  }

  async #open(): Promise<OpenedSession> {
    if (this.#opened) return this.#opened;
    const opened = await this.#host.open();
    this.#opened = opened;
    this.user = opened.user;
    await this.#restore(opened);
    return opened;
  }

  async #restore({ id, database }: OpenedSession): Promise<void> {
    const repeat = (text: string): Promise<boolean> =>
      this.#run(id, text).then(
        () => true,
        (error: unknown) => (ClusterError.from(error).trouble === 'refused' ? false : Promise.reject(error)),
      );
    const kept: string[] = [];
    for (const setting of this.#settings) if (await repeat(setting)) kept.push(setting);
    const wanted = this.database ?? database;
    this.database = wanted === database || (await repeat(`USE ${quoteName(wanted)}`)) ? wanted : database;
    if (kept.length < this.#settings.length) this.#losses.push('Some of its settings were refused.');
    if (this.database !== wanted)
      this.#losses.push(`It is in ${database}, since ${wanted} could not be used.`);
    if (this.#hasTemporaryState)
      this.#losses.push('Temporary tables, views and functions and added files are gone.');
    [this.#settings, this.#hasTemporaryState] = [kept, false];
  }

  /** A statement might now mean something else, as DROP TABLE does once a temporary table is gone. */
  #reportLosses(): void {
    if (this.#losses.length === 0) return;
    throw new HiveError('The session on the cluster had ended, so this statement was not run', {
      explanation: `A new session is open. ${this.#losses.splice(0).join(' ')} Run the statement again if it is still right.`,
    });
  }

  async #remember(statement: string): Promise<void> {
    if (SETS.test(statement) && statement !== this.#settings.at(-1)) this.#settings.push(statement);
    this.#hasTemporaryState ||= LEAVES_STATE.test(statement);
    if (!/^use\b/i.test(statement)) return;
    const named = /^use\s+`?(\w+)`?$/i.exec(statement)?.[1]?.toLowerCase();
    this.database = named ?? (await this.#run(this.#opened!.id, 'SELECT current_database()'))[0]![0]!;
  }

  async #run(session: string, text: string): Promise<TextRow[]> {
    return this.#rowsOf(await this.#host.server.start(session, { kind: 'statement', text }));
  }

  async #rowsOf(operation: string): Promise<TextRow[]> {
    const ending = await follow(this.#host.server, operation);
    if (ending.status === 'stopped') throw new HiveError('The server cancelled the statement');
    await ending.cursor?.fill(Infinity);
    return ending.cursor?.window(0, Infinity) ?? [];
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    return this.#queue.run(async () => {
      let trouble: ClusterError | undefined;
      try {
        return await work();
      } catch (error) {
        if (error instanceof ClusterError && error.trouble !== 'refused') trouble = error;
        if (trouble) await this.close();
        throw error;
      } finally {
        this.#host.onContact(trouble);
      }
    });
  }
}
