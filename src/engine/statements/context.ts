import type { AnalysisContext, Catalog } from '../analyzer/context.ts';
import type { Workers } from '../execution/parallel/pool.ts';
import type { ColumnCache } from '../execution/scan/column-cache.ts';
import type { ScanReport } from '../execution/scan/context.ts';
import type { ScanProgress } from '../execution/scan/progress.ts';
import type { PlanRun } from '../explain/plan-run.ts';
import { Hdfs } from '../hdfs/hdfs.ts';
import { LOCAL_ROOT, resolvePath } from '../hdfs/path.ts';
import { Metastore } from '../metastore/metastore.ts';
import { type Partition, qualifiedName, type Table } from '../metastore/model.ts';
import { TIME_ZONE } from '../metastore/setting-definitions.ts';
import { Settings } from '../metastore/settings.ts';
import type { NoteContext } from '../notes/context.ts';
import { scanNotes } from '../notes/files/scan.ts';
import { NoteList } from '../notes/note-list.ts';
import type { Plan } from '../plan/plan.ts';
import type { Transaction } from '../storage/transaction.ts';
import { HiveError } from '../types/error.ts';
import { catalogOf } from './catalog.ts';
import { linesOfFile } from './file-lines.ts';
import type { Host } from './host.ts';
import type { SessionDraft, SessionState } from './session-state.ts';
import { workersFor } from './workers.ts';
import { WriteIds } from './write-ids.ts';

/** How long a statement runs before it lets the host take in messages. */
const SLICE_MILLISECONDS = 20;

/** The user stopped the statement. It changed nothing. */
export class StoppedError extends HiveError {
  constructor() {
    super('FAILED: Query was cancelled', { explanation: 'The statement was stopped, and changed nothing.' });
  }
}

export interface StatementOptions {
  readonly text: string;
  readonly transaction: Transaction;
  readonly session: SessionState;
  readonly host: Host;
  readonly cache: ColumnCache;
  readonly signal?: AbortSignal;
  readonly progress?: ScanProgress;
  readonly log: (message: string) => void;
  readonly afterScript?: NoteContext['afterScript'];
}

export function hdfsFor(
  transaction: Transaction,
  { user, settings, variables }: Pick<SessionState, 'user'> & Partial<SessionState>,
  { clock, localDisk }: Host,
): Hdfs {
  // As in Java, this property is the working directory.
  const directory = variables?.get('system:user.dir');
  return new Hdfs(transaction, {
    user,
    clock: () => Math.floor(clock()),
    enforcePermissions: new Settings(settings).isOn('dfs.permissions.enabled'),
    localDisk: localDisk?.(transaction),
    localDirectory: directory ? resolvePath(directory, LOCAL_ROOT) : undefined,
  });
}

/**
 * One attempt at one statement. All that it changes, the session included, is a draft until the commit, so a
 * statement never has to undo anything. Its functions may be passed around on their own.
 */
export class StatementContext implements AnalysisContext, NoteContext {
  readonly text: string;
  readonly host: Host;
  readonly cache: ColumnCache;
  readonly transaction: Transaction;
  readonly session: SessionDraft;
  readonly hdfs: Hdfs;
  readonly metastore: Metastore;
  readonly catalog: Catalog;
  readonly progress?: ScanProgress;
  readonly workers?: Workers;
  readonly user: string;
  readonly database: string;
  readonly settings: Settings;
  readonly now: number;
  readonly timeZone: string;
  readonly random: () => number;
  /** Adds a line to the statement's log. */
  readonly log: (message: string) => void;
  readonly afterScript?: NoteContext['afterScript'];
  readonly notes = new NoteList(this);
  readonly report = this.notes.report;
  readonly writeIds = new WriteIds();
  readonly rowNumbering = this.writeIds.rowNumbering;
  /** By their qualified names. */
  readonly scannedTables = new Set<string>();
  /** The row of the result at which each reducer's rows start; empty if no shuffle orders the result. */
  readonly reducerStarts: number[] = [];
  readonly scannedBytes = new Map<Plan, number>();
  /** Each plan that the statement has run to its end. */
  readonly planRuns: PlanRun[] = [];
  /** How many rows the statement has answered with so far. */
  rowCount = 0;
  readonly #signal?: AbortSignal;
  #sliceStart: number;

  constructor({
    text,
    transaction,
    session,
    host,
    cache,
    signal,
    progress,
    log,
    afterScript,
  }: StatementOptions) {
    this.text = text;
    this.host = host;
    this.cache = cache;
    this.transaction = transaction;
    this.session = { ...session };
    this.hdfs = hdfsFor(transaction, session, host);
    this.metastore = new Metastore(transaction, this.session);
    this.catalog = { ...catalogOf(this.metastore, this.session), checkCodeAllowed: host.checkCodeAllowed };
    this.user = session.user;
    this.database = session.database;
    this.settings = new Settings(session.settings);
    this.#sliceStart = host.clock();
    this.now = Math.floor(this.#sliceStart);
    this.timeZone = this.settings.timeZone(host.timeZone);
    this.random = host.random;
    this.log = log;
    this.afterScript = afterScript;
    this.progress = progress;
    this.#signal = signal;
    this.workers = workersFor(this);
  }

  readonly setting = (key: string): string | undefined =>
    key === TIME_ZONE ? this.timeZone : this.settings.get(key);

  /** A dry run has no files, so it takes any to be there. */
  readonly linesOf = (path: string): ReadonlySet<string> | undefined =>
    this.host.dryRun ? new Set() : linesOfFile(path, this);

  readonly partitions = (table: Table): Partition[] => this.metastore.partitions(table);

  readonly reportScan = async (report: ScanReport): Promise<void> => {
    this.scannedTables.add(qualifiedName(report.scan.table));
    this.scannedBytes.set(report.scan, report.bytes);
    this.notes.add(await scanNotes(report, this));
  };

  /** Lets the host breathe if a slice of time has passed, and throws if the user has pressed Stop. */
  readonly checkpoint = async (): Promise<void> => {
    if (this.host.clock() - this.#sliceStart >= SLICE_MILLISECONDS) {
      await this.host.yieldToHost();
      this.#sliceStart = this.host.clock();
    }
    if (this.#signal?.aborted) throw new StoppedError();
  };
}
