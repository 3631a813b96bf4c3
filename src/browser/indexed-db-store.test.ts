import 'fake-indexeddb/auto';
import { openDB } from 'idb';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { connectTo } from '../connection/local/testing/connections.ts';
import { put } from '../connection/local/testing/scripts.ts';
import { testStoreContract } from '../engine/storage/testing/store-contract.ts';
import { collection, DiskFullError, Repository, uniqueId } from '../engine/store.ts';
import { databaseName, SCHEMA_VERSION } from './database.ts';
import { IndexedDbStore, LEASE_MILLISECONDS } from './indexed-db-store.ts';

const THINGS = collection<unknown>('things');

function open(name: string, onStatus: (status: string) => void = () => {}) {
  return IndexedDbStore.open(name, onStatus);
}

afterEach(() => vi.restoreAllMocks());

describe('as a store', () => {
  testStoreContract(() => {
    const name = uniqueId();
    return () => open(name);
  });
});

it('keeps workspaces apart', async () => {
  const [first, second] = [
    await Repository.open(await open('one')),
    await Repository.open(await open('two')),
  ];
  await first.transact((transaction) => transaction.put(THINGS, 'a', 1));
  await second.refresh();
  expect(second.view().keys(THINGS)).toEqual([]);
  await Promise.all([first.close(), second.close()]);
});

it('writes nothing of a commit with a value that cannot be stored', async () => {
  const store = await open(uniqueId());
  const repository = await Repository.open(store);
  await repository.transact((transaction) => transaction.put(THINGS, 'before', 0));
  const commit = repository.transact((transaction) => {
    transaction.put(THINGS, 'a', 1);
    transaction.put(THINGS, 'b', () => {});
  });
  await expect(commit).rejects.toMatchObject({ name: 'DataCloneError' });
  expect((await Repository.open(store)).view().keys(THINGS)).toEqual(['before']);
  store.close();
});

function hold(repository: Repository, bytes: Uint8Array) {
  return repository.transact(async (transaction) => {
    const { block } = await transaction.staging.add(bytes);
    transaction.put(THINGS, 'a', 1, [block]);
    return block;
  });
}

it.each([
  { block: 'a large block and then its commit', size: 300_000, durabilities: ['strict', 'strict'] },
  { block: 'a small block within its commit', size: 1, durabilities: ['strict'] },
])('asks for $block to be on the disk before they are reported', async ({ size, durabilities }) => {
  const repository = await Repository.open(await open(uniqueId()));
  const begin = vi.spyOn(IDBDatabase.prototype, 'transaction');
  await hold(repository, new Uint8Array(size));
  expect(begin.mock.calls.map(([, , options]) => options?.durability)).toEqual(durabilities);
  await repository.close();
});

it('stores a small block for other tabs, also when its commit first finds the disk full', async () => {
  const name = uniqueId();
  const [repository, other] = [await Repository.open(await open(name)), await open(name)];
  const first = await hold(repository, Uint8Array.of(1, 2, 3).subarray(1));
  expect(await other.readBlock(first)).toEqual(Uint8Array.of(2, 3));
  vi.spyOn(repository.store, 'commit').mockRejectedValueOnce(new DiskFullError());
  const second = await hold(repository, Uint8Array.of(4));
  expect(await other.listBlocks()).toEqual([second]);
  expect(await other.readBlock(second)).toEqual(Uint8Array.of(4));
  other.close();
  await repository.close();
});

it('leaves out a small block that no record names', async () => {
  const repository = await Repository.open(await open(uniqueId()));
  const { block } = await repository.transact((transaction) => {
    transaction.put(THINGS, 'a', 1);
    return transaction.staging.add(new Uint8Array(1));
  });
  expect(await repository.store.readBlock(block)).toBeUndefined();
  await repository.close();
});

it('tells other tabs of a commit before it is over, in case this one dies then', async () => {
  const name = uniqueId();
  const [writer, other] = [await Repository.open(await open(name)), await Repository.open(await open(name))];
  const announce = vi.spyOn(BroadcastChannel.prototype, 'postMessage');
  const write = vi.spyOn(IDBObjectStore.prototype, 'put');
  const heard = new Promise((resolve) => other.subscribe(resolve));
  await writer.transact((transaction) => transaction.put(THINGS, 'a', 1));
  expect(announce).toHaveBeenCalledBefore(write);
  expect(await heard).toMatchObject([{ key: 'a' }]);
  await Promise.all([writer.close(), other.close()]);
});

it('deletes files, and keeps the history from a failed undo, when the browser refuses every write', async () => {
  const name = uniqueId();
  const [connection, other] = [await connectTo(await open(name)), await connectTo(await open(name))];
  await put(connection, '/tmp/a', 'a');
  const { step } = await put(connection, '/tmp/b', 'b');
  vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(() => {
    throw new DOMException('', 'QuotaExceededError');
  });
  await expect(connection.history.undo([step])).rejects.toThrow('No space left');
  expect((await connection.history.list()).steps).toHaveLength(2);
  for (const path of ['/tmp/a', '/tmp/b']) await connection.files.delete([path]);
  expect(await other.maintenance.check('/')).toMatchObject({ files: 0, problems: [] });
  vi.restoreAllMocks();
  await put(other, '/tmp/c', 'c');
  expect(await connection.maintenance.check('/')).toMatchObject({ files: 1, problems: [] });
  await Promise.all([connection.close(), other.close()]);
});

it('stores large blocks as bytes where the browser refuses Blobs, as a private Safari does', async () => {
  const store = await open(uniqueId());
  const { put: storeValue } = IDBObjectStore.prototype as Record<'put', IDBObjectStore['put']>;
  let refusals = 0;
  vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (this: IDBObjectStore, value, key) {
    if (!(value instanceof Blob)) return storeValue.call(this, value, key);
    refusals++;
    throw new DOMException('Error preparing Blob/File data to be stored in object store', 'UnknownError');
  });
  const bytes = new Uint8Array(300_000).fill(7);
  await store.stageBlocks(new Map([['dropped', new Blob([bytes])]]));
  await store.stageBlocks(new Map([['written', bytes]]));
  expect(await store.readBlock('dropped')).toEqual(bytes);
  expect(await store.readBlock('written')).toEqual(bytes);
  expect(refusals).toBe(1);
  store.close();
});

it('reclaims the staged blocks of a tab that is gone, and of no other', async () => {
  const name = uniqueId();
  const [crashed, slow, justStarted, tidier] = await Promise.all([
    open(name),
    open(name),
    open(name),
    open(name),
  ]);
  const stage = (store: IndexedDbStore, id: string) => store.stageBlocks(new Map([[id, new Uint8Array(1)]]));
  await stage(crashed, 'crashed');
  await stage(slow, 'slow');
  vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 2 * LEASE_MILLISECONDS);
  await stage(justStarted, 'too busy to answer');
  crashed.close();
  justStarted.close();
  await tidier.tidy();
  expect(await tidier.readBlock('crashed')).toBeUndefined();
  expect(await tidier.readBlock('slow')).toBeDefined();
  expect(await tidier.readBlock('too busy to answer')).toBeDefined();
  slow.close();
  tidier.close();
});

it('stops writing once a newer version has opened the workspace', async () => {
  const name = uniqueId();
  const statuses: string[] = [];
  const repository = await Repository.open(await open(name, (status) => statuses.push(status)));
  (await openDB(databaseName(name), SCHEMA_VERSION + 1)).close();
  expect(statuses).toEqual(['outdated']);
  await expect(repository.transact((transaction) => transaction.put(THINGS, 'a', 1))).rejects.toThrow(
    'Reload',
  );
  await expect(open(name)).rejects.toThrow('newer version');
  await repository.close();
});
