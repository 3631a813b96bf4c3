import type { ConnectionStatus } from '../connection/connection.ts';
import {
  BlockCache,
  type BlockData,
  bytesOf,
  type CommitOutcome,
  type CommitRequest,
  DiskFullError,
  type Store,
  type TemporaryBlocks,
  type Update,
} from '../engine/store.ts';
import { asBytes, BlockForm } from './block-form.ts';
import { CommitPriority } from './commit-priority.ts';
import {
  applyCommit,
  COMMIT_STORES,
  readCommits,
  requests,
  stagedAmong,
  type Stores,
  type Writing,
} from './commits.ts';
import { type Database, openDatabase } from './database.ts';
import { FreedSpace } from './freed-space.ts';
import { Peers } from './peers.ts';
import { isDomError, outdated, removed, type StorageError } from './storage-errors.ts';

/** Staged blocks are abandoned when their owner has staged nothing for this long, and does not answer. */
export const LEASE_MILLISECONDS = 60_000;

/** A workspace's records and blocks in IndexedDB, shared with every other tab that opens the same name. */
export class IndexedDbStore implements Store {
  /** These are staged blocks that are never adopted, so their leases protect them and `tidy` reclaims them. */
  readonly temporary: TemporaryBlocks = {
    // As bytes, since a Blob keeps its room on the disk until its handles are collected as garbage.
    write: (blocks) => this.#stage(blocks, 'relaxed'),
    read: async (id) => {
      const data = await this.#load(id);
      return data && bytesOf(data);
    },
    discard: (ids) => this.discardBlocks(ids),
  };
  readonly takesInlineBlocks = true;
  #database!: Database;
  #lost?: StorageError;
  #full = false;
  readonly #peers: Peers;
  readonly #commitPriority: CommitPriority;
  readonly #onStatus: (status: ConnectionStatus) => void;
  readonly #freed = new FreedSpace();
  readonly #form = new BlockForm();
  readonly #cache = new BlockCache();

  private constructor(workspace: string, onStatus: (status: ConnectionStatus) => void) {
    this.#peers = new Peers(workspace);
    this.#commitPriority = new CommitPriority(workspace);
    this.#onStatus = onStatus;
  }

  static async open(
    workspace: string,
    onStatus: (status: ConnectionStatus) => void,
  ): Promise<IndexedDbStore> {
    const store = new IndexedDbStore(workspace, onStatus);
    try {
      store.#database = await openDatabase(workspace, (cause) =>
        store.#lose(cause === 'upgraded' ? outdated() : removed()),
      );
      return store;
    } catch (error) {
      store.#peers.close();
      store.#commitPriority.close();
      throw isDomError(error, 'VersionError') ? outdated() : error;
    }
  }

  async changesSince(since: number): Promise<Update> {
    const update = await readCommits(this.#open(), since);
    if (update.revision !== since) this.#cache.clear();
    return update;
  }

  async commit(request: CommitRequest): Promise<CommitOutcome> {
    const inline = request.inline && { ...request.inline, bytes: await asBytes(request.inline.bytes) };
    const announce = (): void => this.#peers.announceCommit();
    const attempt = (isFrugal: boolean): Promise<CommitOutcome> =>
      this.#write(COMMIT_STORES, (transaction) =>
        applyCommit(transaction, { ...request, inline }, { announce, isFrugal }),
      );
    await this.#commitPriority.yield();
    const outcome = await attempt(false).catch((error: unknown) => {
      if (error instanceof DiskFullError && request.writes.every(({ entry }) => !entry)) return attempt(true);
      throw error;
    });
    if (outcome !== 'committed') return outcome;
    this.#noteDeleted(request.released);
    // What has just been written is often read next.
    if (inline) await this.#cache.get(inline.id, async () => inline.bytes);
    if (inline || request.adopted.length > 0 || request.writes.some(({ entry }) => !entry))
      this.#setFull(false);
    return outcome;
  }

  stageBlocks(blocks: ReadonlyMap<string, BlockData>): Promise<void> {
    return this.#form.store(blocks, (prepared) => this.#stage(prepared, 'strict'));
  }

  #stage(
    blocks: Iterable<readonly [string, BlockData]>,
    durability: IDBTransactionDurability,
  ): Promise<void> {
    const put = (transaction: Writing): void => {
      for (const [block, data] of blocks) {
        requests(transaction, 'blocks').put(data, block);
        requests(transaction, 'leases').put({ block, owner: this.#peers.self, time: Date.now() });
      }
    };
    return this.#write(['blocks', 'leases'], put, durability);
  }

  async discardBlocks(ids: readonly string[]): Promise<void> {
    const discarded = await this.#write(
      ['blocks', 'leases'],
      async (transaction) => {
        const doomed = await stagedAmong(transaction, ids);
        for (const id of doomed) {
          requests(transaction, 'blocks').delete(id);
          requests(transaction, 'leases').delete(id);
        }
        return doomed;
      },
      'relaxed',
    );
    this.#noteDeleted(discarded);
  }

  readBlock(id: string): Promise<BlockData | undefined> {
    return this.#cache.get(id, () => this.#load(id));
  }

  async #load(id: string): Promise<BlockData | undefined> {
    const data = await this.#open().get('blocks', id);
    if (data instanceof Blob) this.#freed.noteHandle(id);
    return data;
  }

  async listBlocks(): Promise<readonly string[]> {
    const transaction = this.#open().transaction(['blocks', 'leases']);
    const staged = new Set(await transaction.objectStore('leases').getAllKeys());
    return (await transaction.objectStore('blocks').getAllKeys()).filter((id) => !staged.has(id));
  }

  /** Deletes the blocks that crashed tabs and ended workers left behind. */
  async tidy(): Promise<void> {
    const leases = (await this.#open().getAll('leases')).filter(({ owner }) => owner !== this.#peers.self);
    const recent = leases.filter(({ time }) => Date.now() - time < LEASE_MILLISECONDS);
    if (recent.length < leases.length) {
      const alive = new Set([...recent.map(({ owner }) => owner), ...(await this.#peers.rollCall())]);
      await this.discardBlocks(leases.filter(({ owner }) => !alive.has(owner)).map(({ block }) => block));
    }
  }

  claimCommitPriority(): () => void {
    return this.#commitPriority.claim();
  }

  watch(listener: () => void): () => void {
    return this.#peers.onCommit(listener);
  }

  close(): void {
    this.#peers.close();
    this.#commitPriority.close();
    this.#database.close();
  }

  #open(): Database {
    if (this.#lost) throw this.#lost;
    return this.#database;
  }

  #lose(error: StorageError): void {
    this.#lost = error;
    this.#database.close();
    this.#onStatus(error.status);
  }

  #noteDeleted(blocks: readonly string[]): void {
    if (blocks.length === 0) return;
    this.#cache.clear();
    this.#freed.noteDeleted(blocks);
  }

  #setFull(full: boolean): void {
    if (full !== this.#full) this.#onStatus(full ? 'disk-full' : 'ready');
    this.#full = full;
  }

  /**
   * `work` may await only this transaction's requests, or the transaction ends under it. Unless it is `strict`,
   * a browser may report a transaction done that a power cut would still lose.
   */
  async #write<T>(
    stores: Stores,
    work: (transaction: Writing) => T | Promise<T>,
    durability: IDBTransactionDurability = 'strict',
  ): Promise<T> {
    const transaction = this.#open().transaction(stores, 'readwrite', { durability });
    // A request that fails rejects `done` before the transaction has an error of its own.
    let refusal: DOMException | null = null;
    const noteRefusal = ({ target }: Event): unknown => (refusal ??= (target as IDBRequest).error);
    transaction.addEventListener('error', noteRefusal, { capture: true });
    const run = async (): Promise<T> => {
      try {
        return await work(transaction);
      } catch (error) {
        // A value that cannot be cloned throws without aborting, and the writes before it would be kept.
        if (!transaction.error) transaction.abort();
        throw error;
      }
    };
    try {
      // A full disk fails the transaction after every request has reported success.
      return (await Promise.all([run(), transaction.done]))[0];
    } catch (error) {
      const cause = transaction.error ?? refusal ?? error;
      if (!isDomError(cause, 'QuotaExceededError')) throw cause;
      if (await this.#freed.awaitMore()) return this.#write(stores, work, durability);
      // Temporary blocks are about to be discarded, so they do not make the workspace full.
      if (durability === 'strict') this.#setFull(true);
      throw new DiskFullError();
    }
  }
}
