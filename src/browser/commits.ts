import { type IDBPTransaction, type StoreNames, unwrap } from 'idb';
import type { CommitOutcome, CommitRequest, Update } from '../engine/store.ts';
import { type Database, type Schema, TICKETS } from './database.ts';

/** A tab that is further behind than this many commits reads all records again. */
const LOG_LENGTH = 100;
const MAX_LOGGED_WRITES = 1000;

export type Stores = StoreNames<Schema>[];
export type Writing = IDBPTransaction<Schema, Stores, 'readwrite'>;

export const COMMIT_STORES: Stores = ['tickets', 'log', 'records', 'blocks', 'leases'];

interface CommitOptions {
  /**
   * Tells the other tabs. That comes before the commit is over, as this tab may not live to tell them after.
   * What they then read waits for this transaction.
   */
  readonly announce: () => void;
  /** Writes no log and no spare tickets, so that a commit that only deletes needs no room on the disk. */
  readonly isFrugal: boolean;
}

export async function readCommits(database: Database, since: number): Promise<Update> {
  const transaction = database.transaction(['tickets', 'log', 'records']);
  const records = transaction.objectStore('records');
  const next = await transaction.objectStore('tickets').openKeyCursor(IDBKeyRange.lowerBound(since));
  const revision = next!.key - 1;
  const commits =
    since === 0 ? [] : await transaction.objectStore('log').getAll(IDBKeyRange.lowerBound(since, true));
  if (commits.length !== revision - since)
    return { revision, writes: await records.getAll(), complete: true };
  const addresses = new Map(commits.flat().map((at) => [at.collection + at.key, at]));
  const writes = await Promise.all(
    Array.from(
      addresses.values(),
      async (at) => (await records.get([at.collection, at.key])) ?? { ...at, revision },
    ),
  );
  return { revision, writes, complete: false };
}

/** Up to this many leases are asked for one by one. */
const FEW_LEASES = 100;

/**
 * Those of the blocks that still have a lease. Listing the leases is kept for large writes: in a log-structured store
 * such as Chromium's, a listing steps over every lease that was deleted since the last compaction.
 */
export async function stagedAmong(transaction: Writing, blocks: readonly string[]): Promise<string[]> {
  const leases = transaction.objectStore('leases');
  const staged = new Set(
    await (blocks.length > FEW_LEASES
      ? leases.getAllKeys()
      : Promise.all(blocks.map((id) => leases.getKey(id)))),
  );
  return blocks.filter((id) => staged.has(id));
}

/** The stock is nearly always full, and asking for one key costs much less than a cursor. */
async function lastTicket(transaction: Writing, revision: number): Promise<number> {
  const tickets = transaction.objectStore('tickets');
  return (await tickets.getKey(revision + TICKETS)) ?? (await tickets.openKeyCursor(null, 'prev'))!.key;
}

export async function applyCommit(
  transaction: Writing,
  { base, writes, adopted, inline, released }: CommitRequest,
  { announce, isFrugal }: CommitOptions,
): Promise<CommitOutcome> {
  const revision = base + 1;
  const [ticket, last, staged] = await Promise.all([
    transaction.objectStore('tickets').getKey(revision),
    lastTicket(transaction, base),
    stagedAmong(transaction, adopted),
  ]);
  if (ticket === undefined) return 'behind';
  if (staged.length < adopted.length) return 'blocks-lost';

  announce();
  const records = requests(transaction, 'records');
  for (const write of writes) {
    if (write.entry) records.put({ ...write, revision });
    else records.delete([write.collection, write.key]);
  }
  for (const id of adopted) requests(transaction, 'leases').delete(id);
  if (inline) requests(transaction, 'blocks').put(inline.bytes, inline.id);
  for (const id of released) requests(transaction, 'blocks').delete(id);
  const [tickets, log] = [requests(transaction, 'tickets'), requests(transaction, 'log')];
  tickets.delete(revision);
  log.delete(revision - LOG_LENGTH);
  // One ticket is always left, as it tells the revision.
  for (let next = last + 1; next <= revision + (isFrugal ? 1 : TICKETS); next++) tickets.put(true, next);
  if (!isFrugal && writes.length <= MAX_LOGGED_WRITES)
    log.put(
      writes.map(({ collection, key }) => ({ collection, key })),
      revision,
    );
  return 'committed';
}

/** For requests that nobody waits for: the transaction reports their failure, and they need no promise each. */
export function requests(transaction: Writing, store: StoreNames<Schema>): IDBObjectStore {
  return unwrap(transaction).objectStore(store);
}
