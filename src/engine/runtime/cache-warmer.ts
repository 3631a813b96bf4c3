import type { ColumnCache } from '../execution/scan/column-cache.ts';
import { isWorthSharing } from '../execution/scan/shared-decoding.ts';
import { listFiles } from '../execution/scan/table-files.ts';
import { isWithin } from '../hdfs/path.ts';
import { qualifiedName, type Table } from '../metastore/model.ts';
import { StatementContext, StoppedError } from '../statements/context.ts';
import type { Host } from '../statements/host.ts';
import type { SessionState } from '../statements/session-state.ts';
import type { Repository } from '../storage/repository.ts';

/** Warming fills no more of the cache than this, so it never pushes out what a query asked for. */
const CACHE_SHARE = 0.5;

/** The tables that statements have read or written since the last complete warming. */
interface UsedTables {
  /** The latest statement's. */
  session: SessionState;
  /** When the first of them started. */
  readonly since: number;
  readonly scanned: Set<string>;
  readonly written: Set<string>;
}

function tablesOf({ since, scanned, written }: UsedTables, { metastore }: StatementContext): Table[] {
  const paths = [...written];
  return metastore
    .allTables()
    .filter((table) => table.kind !== 'view')
    .filter(
      (table) =>
        scanned.has(qualifiedName(table)) ||
        table.created >= since ||
        paths.some((path) => isWithin(path, table.storage.location)),
    );
}

/**
 * People pause between queries. In those pauses this decodes the rest of the tables that they have just made, filled
 * or read, so that a query's first run is as fast as its second. It stops as soon as a statement starts.
 */
export class CacheWarmer {
  readonly #repository: Repository;
  readonly #host: Host;
  readonly #cache: ColumnCache;
  #usedTables: UsedTables | undefined;
  #statements = 0;
  #interruption = new AbortController();
  #warming: Promise<void> = Promise.resolve();

  constructor(repository: Repository, host: Host, cache: ColumnCache) {
    this.#repository = repository;
    this.#host = host;
    this.#cache = cache;
  }

  /** Resolves when the warming that the statements so far have called for is done, or has been interrupted. */
  settled(): Promise<void> {
    return this.#warming;
  }

  stop(): void {
    this.#interruption.abort();
  }

  /** Runs a statement with warming paused, and records the tables that it used. */
  async around<T extends { readonly context: StatementContext }>(statement: () => Promise<T>): Promise<T> {
    const { pause } = this.#host;
    if (!pause) return statement();
    this.#statements++;
    this.stop();
    try {
      const outcome = await statement();
      this.#remember(outcome.context);
      return outcome;
    } finally {
      if (--this.#statements === 0) {
        const { signal } = (this.#interruption = new AbortController());
        this.#warming = pause().then(() => this.#warm(signal));
      }
    }
  }

  #remember({ session, now, scannedTables, hdfs }: StatementContext): void {
    const usedTables = (this.#usedTables ??= { session, since: now, scanned: new Set(), written: new Set() });
    usedTables.session = session;
    for (const name of scannedTables) usedTables.scanned.add(name);
    for (const { path, destination } of hdfs.events) usedTables.written.add(destination ?? path);
  }

  async #warm(signal: AbortSignal): Promise<void> {
    const usedTables = this.#usedTables;
    if (!usedTables || signal.aborted) return;
    const transaction = this.#repository.view();
    const context = new StatementContext({
      text: '',
      transaction,
      session: usedTables.session,
      host: this.#host,
      cache: this.#cache,
      signal,
      log: () => {},
    });
    for (const table of tablesOf(usedTables, context)) {
      try {
        await this.#warmTable(table, context);
      } catch (error) {
        // Whatever else is wrong with a table, the query that reads it will say.
        if (error instanceof StoppedError) return;
      }
    }
    if (!signal.aborted) this.#usedTables = undefined;
  }

  async #warmTable(table: Table, context: StatementContext): Promise<void> {
    const room = this.#cache.budget * CACHE_SHARE;
    const files = listFiles({ table, partitionColumns: [] }, context).filter(({ status }) => status.size > 0);
    if (files.reduce((sum, { status }) => sum + status.size, 0) > room) return;
    const open = this.#cache.startScan(
      context.hdfs,
      [...table.storage.columns.keys()],
      isWorthSharing(files, context.workers),
    );
    for (const file of files) {
      if (this.#cache.bytes > room) return;
      const { reader, read } = await open(file);
      try {
        for (let split = 0; split < reader.splitCount && this.#cache.bytes <= room; split++) {
          await context.checkpoint();
          await read(split);
        }
      } finally {
        reader.release?.();
      }
    }
  }
}
