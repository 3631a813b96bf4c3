import { ColumnCache } from '../execution/scan/column-cache.ts';
import { startDecoders } from '../execution/scan/shared-decoding.ts';
import type { Hdfs } from '../hdfs/hdfs.ts';
import { homeDirectory, localHomeDirectory } from '../hdfs/path.ts';
import { stepsIn, undoJournal } from '../history/steps.ts';
import { DEFAULT_DATABASE, DEFAULT_USER } from '../metastore/defaults.ts';
import { Metastore } from '../metastore/metastore.ts';
import { Settings } from '../metastore/settings.ts';
import { hdfsFor } from '../statements/context.ts';
import type { Host } from '../statements/host.ts';
import {
  newSessionState,
  removeAbandonedScratch,
  type SessionState,
  type SessionSurvey,
} from '../statements/session-state.ts';
import { newAction } from '../storage/journal.ts';
import { Repository } from '../storage/repository.ts';
import type { Store } from '../storage/store.ts';
import type { Transaction } from '../storage/transaction.ts';
import { CacheWarmer } from './cache-warmer.ts';
import { Session } from './session.ts';
import { UTC } from '../types/time-zone.ts';

export type WorkspaceOptions = { readonly store: Store } & Pick<Host, 'clock' | 'yieldToHost'> &
  Partial<Host>;

const HOST_DEFAULTS = {
  timeZone: UTC,
  random: Math.random,
  memoryBudget: 1 << 30,
  batchSize: 1 << 16,
  optimize: true,
};

/** One HDFS with its metastore, and the sessions that work on them. */
export class Workspace {
  readonly repository: Repository;
  readonly host: Host;
  readonly cache: ColumnCache;
  readonly warmer: CacheWarmer;
  readonly #sessions: Session[] = [];

  private constructor(repository: Repository, host: Host) {
    this.repository = repository;
    this.host = host;
    this.cache = new ColumnCache(host.memoryBudget);
    this.warmer = new CacheWarmer(repository, host, this.cache);
  }

  static async open({ store, ...host }: WorkspaceOptions): Promise<Workspace> {
    const repository = await Repository.open(store, undoJournal(host.clock));
    const workspace = new Workspace(repository, { ...HOST_DEFAULTS, ...host });
    await repository.transact((transaction) => {
      workspace.#createInitialState(transaction);
      removeAbandonedScratch(workspace.#hdfs(transaction));
    });
    return workspace;
  }

  /** A new session, or with another's `state`, one that carries on from it. */
  async openSession(state: Partial<SessionState> = {}): Promise<Session> {
    const session = new Session(this, { ...newSessionState(), ...state });
    this.#sessions.push(session);
    return session;
  }

  /** In HDFS, or after `file://` on the local disk. Makes the parents, and replaces a file that is there. */
  async writeFile(path: string, data: Uint8Array | string): Promise<void> {
    const bytes = typeof data === 'string' ? new TextEncoder().encode(data) : new Uint8Array(data);
    await this.repository.transact(
      (transaction) => this.#hdfs(transaction).writeFile(path, bytes, { overwrite: true }),
      newAction(`Write ${path}`),
    );
  }

  async readFile(path: string): Promise<Uint8Array> {
    return new Uint8Array(
      await this.repository.transact((transaction) => this.#hdfs(transaction).readFile(path)),
    );
  }

  /** Files of this size are on their way, and will soon be queried. If they are large, workers start meanwhile. */
  expectFiles(bytes: number): void {
    const { pool, workers = pool?.defaultSize ?? 1 } = this.host;
    if (pool) startDecoders(pool, workers, bytes);
  }

  /** Deletes the temporary tables of ended sessions, unless that commit would take away the chance to redo. */
  removeAbandonedScratch(survey: SessionSurvey): Promise<void> {
    return this.repository.transact((transaction) => {
      if (!stepsIn(transaction).at(-1)?.undone) removeAbandonedScratch(this.#hdfs(transaction), survey);
    });
  }

  async close(): Promise<void> {
    this.warmer.stop();
    for (const session of this.#sessions.splice(0)) await session.close();
    await this.repository.close();
  }

  #hdfs(transaction: Transaction): Hdfs {
    return hdfsFor(transaction, { user: DEFAULT_USER }, this.host);
  }

  /** Gives an empty store what a fresh one-node cluster has. */
  #createInitialState(transaction: Transaction): void {
    const metastore = new Metastore(transaction);
    if (metastore.findDatabase(DEFAULT_DATABASE)) return;
    const location = new Settings().text('hive.metastore.warehouse.dir');
    const make = (path: string, user: string, mode: number): void => {
      const hdfs = hdfsFor(transaction, { user }, { ...this.host, localDisk: undefined });
      hdfs.setAttributes(hdfs.makeDirectory(path).path, { mode });
    };
    make('/user', 'hdfs', 0o755);
    make('/tmp', 'hdfs', 0o1777);
    make(location, 'hive', 0o1777);
    make(homeDirectory(DEFAULT_USER), DEFAULT_USER, 0o755);
    make(localHomeDirectory(DEFAULT_USER), DEFAULT_USER, 0o755);
    make('file:///tmp', 'root', 0o1777);
    metastore.putDatabase({
      name: DEFAULT_DATABASE,
      location,
      owner: 'public',
      comment: 'Default Hive database',
      properties: new Map(),
    });
  }
}
