import { executionError } from '../types/error.ts';
import { BlockReferences } from './block-references.ts';
import type { Action, Journal } from './journal.ts';
import { type Change, Snapshot } from './snapshot.ts';
import { Staging } from './staging.ts';
import {
  ConflictError,
  DiskFullError,
  type InlineBlock,
  type Store,
  type Update,
  type Write,
} from './store.ts';
import { Transaction } from './transaction.ts';

/** How often work is started afresh because what it read has changed. */
const MAX_ATTEMPTS = 20;
const PATIENT_ATTEMPTS = 2;

/** One revision, linked only to the next, so that old ones are freed once no transaction holds them. */
interface Version {
  readonly revision: number;
  readonly snapshot: Snapshot;
  /** What led here from the version before. */
  readonly changes: readonly Change[];
  next?: Version;
}

/** A store's records, mirrored in memory, and the one way to change them. */
export class Repository {
  readonly store: Store;
  readonly #journal?: Journal;
  #head: Version = { revision: 0, snapshot: new Snapshot(), changes: [] };
  readonly #references = new BlockReferences();
  readonly #listeners = new Set<(changes: readonly Change[]) => void>();
  #turn: Promise<unknown> = Promise.resolve();
  readonly #unwatch: () => void;

  private constructor(store: Store, journal?: Journal) {
    this.store = store;
    this.#journal = journal;
    // A failed refresh loses nothing: the next commit catches up, and reports the failure if it lasts.
    this.#unwatch = store.watch(() => void this.refresh().catch(() => {}));
  }

  static async open(store: Store, journal?: Journal): Promise<Repository> {
    const repository = new Repository(store, journal);
    await repository.refresh();
    return repository;
  }

  get snapshot(): Snapshot {
    return this.#head.snapshot;
  }

  /** A transaction that will never be committed, for reading. */
  view(): Transaction {
    return new Transaction(this.store, this.snapshot, this.newStaging());
  }

  /** For blocks that are stored before the transaction that names them begins. */
  newStaging(): Staging {
    return new Staging(this.store, {
      makeRoom: (bytes) => this.#makeRoom(bytes),
      hasAdopted: (block) => this.#references.has(block),
    });
  }

  /**
   * Runs `work` and commits all that it wrote; if it throws, nothing changes. If what it read has changed
   * meanwhile it runs again, so it must have no effect outside the transaction that it cannot repeat.
   */
  async transact<T>(work: (transaction: Transaction) => T | Promise<T>, action?: Action): Promise<T> {
    let giveUp: (() => void) | undefined;
    try {
      for (let attempt = 1; ; attempt++) {
        try {
          return await this.#attempt(work, action);
        } catch (error) {
          if (!(error instanceof ConflictError) || attempt === MAX_ATTEMPTS) throw error;
          // Claim priority, or a script in another tab could win every retry.
          if (attempt === PATIENT_ATTEMPTS) giveUp = this.store.claimCommitPriority?.();
          await this.refresh();
        }
      }
    } finally {
      giveUp?.();
    }
  }

  /** Takes in what others have committed. */
  refresh(): Promise<void> {
    return this.#inTurn(() => this.#catchUp());
  }

  /** Hears of every commit, whoever made it. Returns the way to stop. */
  subscribe(listener: (changes: readonly Change[]) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  async close(): Promise<void> {
    this.#unwatch();
    await this.#turn;
    this.store.close();
  }

  async #attempt<T>(work: (transaction: Transaction) => T | Promise<T>, action?: Action): Promise<T> {
    const base = this.#head;
    const transaction = this.view();
    let isCommitted = false;
    try {
      const result = await work(transaction);
      for (const participant of transaction.participants) participant.prepare();
      await this.#commit(transaction, base, action);
      isCommitted = true;
      return result;
    } finally {
      for (const participant of transaction.participants) participant.end(isCommitted);
      await transaction.staging.release();
    }
  }

  async #commit(transaction: Transaction, base: Version, action?: Action): Promise<void> {
    const writes = transaction
      .changes()
      .map(({ collection, key, after }) => ({ collection, key, entry: after }));
    if (writes.length === 0) return;
    const commit = (writesFor: (snapshot: Snapshot) => Write[], inline?: InlineBlock): Promise<void> =>
      this.#commitInTurn((snapshot) => {
        checkReads(transaction, base);
        return writesFor(snapshot);
      }, inline);
    const journal = this.#journal;
    const journalled = (snapshot: Snapshot): Write[] => [
      ...writes,
      ...(journal?.record(snapshot, snapshot.changesFrom(writes), action) ?? []),
    ];
    if (await transaction.staging.commitInline((inline) => commit(journalled, inline))) return;
    await transaction.staging.flush();
    try {
      await commit(journalled);
    } catch (error) {
      if (!(error instanceof DiskFullError && journal)) throw error;
      // An undo needs the journal, so deleting the journal to make room would not help it.
      if (journal.evictions(this.snapshot, Infinity).some((record) => transaction.dependsOn(record)))
        throw error;
      await this.#makeRoom(Infinity);
      // A journal with a gap would be wrong, so what another tab has just added to it goes too.
      await commit((snapshot) => [...withoutDispensable(writes), ...journal.evictions(snapshot, Infinity)]);
    }
  }

  async #makeRoom(bytes: number): Promise<boolean> {
    let deletions: Write[] = [];
    await this.#commitInTurn((snapshot) => (deletions = this.#journal?.evictions(snapshot, bytes) ?? []));
    return deletions.length > 0;
  }

  /** The writes are worked out from the mirror, and again if the store finds that the mirror is behind. */
  #commitInTurn(writesFor: (snapshot: Snapshot) => readonly Write[], inline?: InlineBlock): Promise<void> {
    return this.#inTurn(async () => {
      while (!(await this.#tryCommit(writesFor(this.snapshot), inline))) await this.#catchUp();
    });
  }

  async #tryCommit(writes: readonly Write[], inline?: InlineBlock): Promise<boolean> {
    if (writes.length === 0) return true;
    const { revision, snapshot } = this.#head;
    const changes = snapshot.changesFrom(writes);
    const { adopted, released } = this.#references.effectOf(changes);
    const outcome = await this.store.commit({
      base: revision,
      writes,
      adopted: adopted.filter((id) => id !== inline?.id),
      inline: inline && adopted.includes(inline.id) ? inline : undefined,
      released,
    });
    if (outcome === 'blocks-lost') {
      throw executionError('the data written so far was cleared away before it could be saved', {
        explanation: 'This happens when a tab sleeps for a long time in the middle of a write. Try again.',
      });
    }
    if (outcome === 'committed') this.#advance(revision + 1, changes);
    return outcome === 'committed';
  }

  async #catchUp(): Promise<void> {
    const update = await this.store.changesSince(this.#head.revision);
    if (update.revision !== this.#head.revision)
      this.#advance(update.revision, changesIn(update, this.#head));
  }

  #advance(revision: number, changes: readonly Change[]): void {
    let { snapshot } = this.#head;
    for (const { collection, key, after } of changes)
      snapshot = snapshot.with({ collection, key, entry: after });
    this.#references.apply(changes);
    this.#head.next = { revision, snapshot, changes };
    this.#head = this.#head.next;
    for (const listener of this.#listeners) listener(changes);
  }

  #inTurn(task: () => Promise<void>): Promise<void> {
    const done = this.#turn.then(task);
    this.#turn = Promise.allSettled([done]);
    return done;
  }
}

/** Leaves out the dispensable writes if only deletions then remain, since those need no room on a full disk. */
function withoutDispensable(writes: readonly Write[]): readonly Write[] {
  const needed = writes.filter(({ entry }) => !entry?.dispensable);
  return needed.every(({ entry }) => !entry) ? needed : writes;
}

function checkReads(transaction: Transaction, base: Version): void {
  for (let version = base.next; version; version = version.next) {
    if (version.changes.some((change) => transaction.dependsOn(change))) throw new ConflictError();
  }
}

function changesIn({ writes, complete }: Update, { revision, snapshot }: Version): Change[] {
  const news: Write[] = writes.filter((write) => write.revision > revision);
  if (complete && revision > 0) {
    const present = new Set(writes.map(({ collection, key }) => collection + key));
    snapshot.forEach((address) => {
      if (!present.has(address.collection + address.key)) news.push(address);
    });
  }
  return snapshot.changesFrom(news);
}
