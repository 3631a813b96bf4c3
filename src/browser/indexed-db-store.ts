import { type IDBPTransaction, type StoreNames, unwrap } from 'idb';
import type { ConnectionStatus } from '../connection/connection.ts';
import { BlockCache } from '../engine/storage/block-cache.ts';
import { bytesOf, sizeOf } from '../engine/storage/block-data.ts';
import { SHARED_BLOCK_BYTES } from '../engine/storage/staging.ts';
import {
  type BlockData,
  type CommitOutcome,
  type CommitRequest,
  DiskFullError,
  type Store,
  type Update,
} from '../engine/storage/store.ts';
import { type Database, openDatabase, type Schema } from './database.ts';
import { FreedSpace } from './freed-space.ts';
import { Peers } from './peers.ts';
import { RightOfWay } from './right-of-way.ts';
import { isDomError, outdated, removed, type StorageError } from './storage-errors.ts';

/** A tab that is further behind than this many commits reads all records again. */
const LOG_LENGTH = 100;
const MAX_LOGGED_WRITES = 1000;

/** The reserve is spent a piece at a time, as other writes may take the room that one deletion leaves. */
const RESERVE_PIECES = [32e3, 64e3, 128e3, 256e3, 512e3];

/** Staged blocks are abandoned when their owner has staged nothing for this long, and does not answer. */
export const LEASE_MILLISECONDS = 60_000;

type Stores = StoreNames<Schema>[];
type Writing = IDBPTransaction<Schema, Stores, 'readwrite'>;

/** A workspace's records and blocks in IndexedDB, shared with every other tab that opens the same name. */
export class IndexedDbStore implements Store {
  #database!: Database;
  #lost?: StorageError;
  #full = false;
  readonly #peers: Peers;
  readonly #rightOfWay: RightOfWay;
  readonly #onStatus: (status: ConnectionStatus) => void;
  readonly #freed = new FreedSpace();
  readonly #cache = new BlockCache();

  private constructor(workspace: string, onStatus: (status: ConnectionStatus) => void) {
    this.#peers = new Peers(workspace);
    this.#rightOfWay = new RightOfWay(workspace);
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
      store.#rightOfWay.close();
      throw isDomError(error, 'VersionError') ? outdated() : error;
    }
  }

  async changesSince(since: number): Promise<Update> {
    const transaction = this.#open().transaction(['log', 'records']);
    const log = transaction.objectStore('log');
    const records = transaction.objectStore('records');
    const revision = (await log.openKeyCursor(null, 'prev'))?.key ?? 0;
    if (revision !== since) this.#cache.clear();
    const commits = since === 0 ? [] : await log.getAll(IDBKeyRange.lowerBound(since, true));
    if (commits.length !== revision - since || commits.includes(null)) {
      return { revision, writes: await records.getAll(), complete: true };
    }
    const addresses = new Map(commits.flatMap((commit) => commit!.map((at) => [at.collection + at.key, at])));
    const writes = await Promise.all(
      Array.from(
        addresses.values(),
        async (at) => (await records.get([at.collection, at.key])) ?? { ...at, revision },
      ),
    );
    return { revision, writes, complete: false };
  }

  async commit(request: CommitRequest): Promise<CommitOutcome> {
    const deletes = request.writes.some(({ entry }) => !entry);
    const attempt = (): Promise<CommitOutcome> =>
      this.#write(['log', 'records', 'blocks', 'leases'], (transaction) =>
        applyCommit(transaction, request, () => this.#peers.announceCommit()),
      ).catch(async (error: unknown) => {
        if (error instanceof DiskFullError && deletes && (await this.#spendReserve())) return attempt();
        throw error;
      });
    await this.#rightOfWay.yield();
    const outcome = await attempt();
    if (outcome !== 'committed') return outcome;
    this.#noteDeleted(request.released);
    if (deletes || request.adopted.length > 0) this.#setFull(false);
    return outcome;
  }

  async stageBlocks(blocks: ReadonlyMap<string, BlockData>): Promise<void> {
    const prepared = await Promise.all(
      Array.from(blocks, async ([id, data]) => [id, await storable(data)] as const),
    );
    await this.#write(['blocks', 'leases', 'reserve'], async (transaction) => {
      await refillReserve(transaction);
      for (const [block, data] of prepared) {
        requests(transaction, 'blocks').put(data, block);
        requests(transaction, 'leases').put({ block, owner: this.#peers.self, time: Date.now() });
      }
    });
  }

  async discardBlocks(ids: readonly string[]): Promise<void> {
    const discarded = await this.#write(
      ['blocks', 'leases'],
      async (transaction) => {
        const staged = new Set(await transaction.objectStore('leases').getAllKeys());
        const doomed = ids.filter((id) => staged.has(id));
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
    return this.#cache.get(id, async () => {
      const data = await this.#open().get('blocks', id);
      if (data instanceof Blob) this.#freed.noteHandle(id);
      return data;
    });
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

  claimRightOfWay(): () => void {
    return this.#rightOfWay.claim();
  }

  watch(listener: () => void): () => void {
    return this.#peers.onCommit(listener);
  }

  close(): void {
    this.#peers.close();
    this.#rightOfWay.close();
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

  async #spendReserve(): Promise<boolean> {
    const [smallest] = await this.#open().getAllKeys('reserve');
    if (smallest === undefined) return false;
    await this.#open().delete('reserve', smallest);
    this.#noteDeleted(['reserve']);
    return true;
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
      if (!isDomError(transaction.error ?? error, 'QuotaExceededError')) throw error;
      if (await this.#freed.awaitMore()) return this.#write(stores, work, durability);
      this.#setFull(true);
      throw new DiskFullError();
    }
  }
}

/**
 * The others are told before the commit is over, as this tab may not live to tell them after.
 * What they then read waits for this transaction.
 */
async function applyCommit(
  transaction: Writing,
  request: CommitRequest,
  announce: () => void,
): Promise<CommitOutcome> {
  const { base, writes, adopted, released } = request;
  const [last, leases] = await Promise.all([
    transaction.objectStore('log').openKeyCursor(null, 'prev'),
    adopted.length > 0 ? transaction.objectStore('leases').getAllKeys() : [],
  ]);
  if ((last?.key ?? 0) !== base) return 'behind';
  const staged = new Set(leases);
  if (!adopted.every((id) => staged.has(id))) return 'blocks-lost';

  announce();
  const revision = base + 1;
  const records = requests(transaction, 'records');
  for (const write of writes) {
    if (write.entry) records.put({ ...write, revision });
    else records.delete([write.collection, write.key]);
  }
  for (const id of adopted) requests(transaction, 'leases').delete(id);
  for (const id of released) requests(transaction, 'blocks').delete(id);
  const log = requests(transaction, 'log');
  log.put(
    writes.length > MAX_LOGGED_WRITES ? null : writes.map(({ collection, key }) => ({ collection, key })),
    revision,
  );
  log.delete(revision - LOG_LENGTH);
  return 'committed';
}

/** It comes before any new data, so that data can always be deleted again. */
async function refillReserve(transaction: Writing): Promise<void> {
  const present = await transaction.objectStore('reserve').getAllKeys();
  for (const size of RESERVE_PIECES.filter((piece) => !present.includes(piece)))
    requests(transaction, 'reserve').put(new Blob([new Uint8Array(size)]), size);
}

/** For requests that nobody waits for: the transaction reports their failure, and they need no promise each. */
function requests(transaction: Writing, store: StoreNames<Schema>): IDBObjectStore {
  return unwrap(transaction).objectStore(store);
}

/** Small blocks are read whole, and large ones by ranges. Given a view, IndexedDB would store its whole buffer. */
async function storable(data: BlockData): Promise<BlockData> {
  if (sizeOf(data) <= SHARED_BLOCK_BYTES) return new Uint8Array(await bytesOf(data));
  return data instanceof Blob ? data : new Blob([data as BlobPart]);
}
