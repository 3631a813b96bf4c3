import { afterEach, expect, it, vi } from 'vitest';
import { collection } from '../collection.ts';
import { Repository } from '../repository.ts';
import { Staging } from '../staging.ts';
import type { Store } from '../store.ts';

const NUMBERS = collection<number>('numbers');
const HOLDERS = collection<string>('holders');

/** What every store must do. Each call of `newPlace` gives a way to open one more view of the same fresh data. */
export function testStoreContract(newPlace: () => () => Promise<Store>) {
  const opened: Repository[] = [];
  afterEach(() => Promise.all(opened.splice(0).map((repository) => repository.close())));

  function place() {
    const openStore = newPlace();
    return async ({ deaf = false } = {}) => {
      const store = await openStore();
      const watch = deaf && vi.spyOn(store, 'watch').mockReturnValue(() => {});
      const repository = await Repository.open(store);
      if (watch) watch.mockRestore();
      opened.push(repository);
      return repository;
    };
  }

  function hold(repository: Repository, key: string, data: Uint8Array | Blob) {
    return repository.transact(async (transaction) => {
      const { block: id } = await transaction.staging.add(data);
      transaction.put(HOLDERS, key, id, [id]);
      return id;
    });
  }

  it('keeps records, with their Maps, in key order for whoever opens it next', async () => {
    const open = place();
    const maps = collection<Map<string, number>>('maps', '__proto__');
    await (await open()).transact((transaction) => {
      transaction.put(maps, 'b', new Map([['__proto__', 2]]));
      transaction.put(maps, 'a', new Map());
    });
    expect((await open()).view().entries(maps)).toEqual([
      ['a', new Map()],
      ['b', new Map([['__proto__', 2]])],
    ]);
  });

  it('shows a transaction its own writes and nobody else’s', async () => {
    const repository = await place()();
    const view = repository.view();
    view.put(NUMBERS, 'mine', 1);
    await repository.transact((transaction) => transaction.put(NUMBERS, 'theirs', 2));
    expect(view.keys(NUMBERS)).toEqual(['mine']);
    expect(repository.view().keys(NUMBERS)).toEqual(['theirs']);
  });

  it('keeps neither the records nor the blocks of work that fails', async () => {
    const repository = await place()();
    let block = '';
    const failing = repository.transact(async (transaction) => {
      block = (await transaction.staging.add(new Uint8Array(3))).block;
      await transaction.staging.flush();
      transaction.put(HOLDERS, 'a', block, [block]);
      throw new Error('stopped');
    });
    await expect(failing).rejects.toThrow('stopped');
    expect(repository.view().isEmpty(HOLDERS)).toBe(true);
    expect(await repository.store.readBlock(block)).toBeUndefined();
  });

  it('loses no update between writers that do not hear of each other', async () => {
    const open = place();
    const writers = [await open({ deaf: true }), await open({ deaf: true })];
    await Promise.all(
      writers.map(async (writer) => {
        for (let turn = 0; turn < 8; turn++) {
          await writer.transact((transaction) =>
            transaction.put(NUMBERS, 'n', (transaction.get(NUMBERS, 'n') ?? 0) + 1),
          );
        }
      }),
    );
    expect((await open()).view().get(NUMBERS, 'n')).toBe(16);
  });

  it('runs work again only if what it read or listed has changed', async () => {
    const open = place();
    const [mine, theirs] = [await open({ deaf: true }), await open()];
    async function attempts(
      read: (transaction: ReturnType<Repository['view']>) => unknown,
      changedKey: string,
    ) {
      let count = 0;
      await mine.transact(async (transaction) => {
        read(transaction);
        if (++count === 1) await theirs.transact((other) => other.put(NUMBERS, changedKey, 1));
        transaction.put(HOLDERS, 'written', changedKey);
      });
      return count;
    }
    expect(await attempts((transaction) => transaction.get(NUMBERS, 'a'), 'b')).toBe(1);
    expect(await attempts((transaction) => transaction.peek(NUMBERS, 'c'), 'c')).toBe(1);
    expect(await attempts((transaction) => transaction.get(NUMBERS, 'd'), 'd')).toBe(2);
    expect(await attempts((transaction) => transaction.keys(NUMBERS), 'e')).toBe(2);
  });

  it('tells others of a commit, with each record before and after', async () => {
    const open = place();
    const writer = await open();
    await writer.transact((transaction) => transaction.put(NUMBERS, 'a', 1));
    const listener = await open();
    const heard = new Promise((resolve) => listener.subscribe(resolve));
    await writer.transact((transaction) => transaction.put(NUMBERS, 'a', 2));
    expect(await heard).toEqual([
      { collection: NUMBERS.id, key: 'a', before: { value: 1 }, after: { value: 2 } },
    ]);
  });

  it.each([3, 150])('catches up after %i commits, deletions included', async (commits) => {
    const open = place();
    const writer = await open();
    await writer.transact((transaction) =>
      ['gone', 'kept'].forEach((key) => transaction.put(NUMBERS, key, 0)),
    );
    const sleeper = await open({ deaf: true });
    await writer.transact((transaction) => transaction.delete(NUMBERS, 'gone'));
    for (let n = 1; n < commits; n++)
      await writer.transact((transaction) => transaction.put(NUMBERS, 'n', n));
    const changed: string[] = [];
    sleeper.subscribe((changes) => changed.push(...changes.map(({ key }) => key)));
    await sleeper.refresh();
    expect(sleeper.view().entries(NUMBERS)).toEqual([
      ['kept', 0],
      ['n', commits - 1],
    ]);
    expect(changed.sort()).toEqual(['gone', 'n']);
  });

  it.each([
    ['a view of a larger buffer', new Uint8Array([9, 1, 2, 9]).subarray(1, 3)],
    ['a large array', new Uint8Array(400_000).fill(7)],
    ['a small Blob', new Blob(['abc'])],
    ['a large Blob', new Blob(['abc'.repeat(150_000)])],
  ])('keeps %s as a block', async (_, data) => {
    const open = place();
    const id = await hold(await open(), 'a', data);
    const stored = await (await open()).store.readBlock(id);
    const bytesOf = async (block: unknown) => Buffer.from(await new Blob([block as Blob]).arrayBuffer());
    expect((await bytesOf(stored)).equals(await bytesOf(data))).toBe(true);
  });

  it('deletes a block with the last record that names it, whoever wrote that', async () => {
    const open = place();
    const [first, second] = [await open({ deaf: true }), await open()];
    const id = await hold(first, 'a', new Uint8Array(1));
    await second.refresh();
    await second.transact((transaction) => transaction.put(HOLDERS, 'b', id, [id]));
    await first.transact((transaction) => transaction.delete(HOLDERS, 'a'));
    expect(await first.store.listBlocks()).toEqual([id]);
    await first.transact((transaction) => transaction.delete(HOLDERS, 'b'));
    expect(await first.store.readBlock(id)).toBeUndefined();
  });

  it('refuses a record whose staged block has been cleared away', async () => {
    const repository = await place()();
    const staging = new Staging(repository.store);
    const { block: id } = await staging.add(new Uint8Array(1));
    await staging.flush();
    await repository.store.discardBlocks([id]);
    const commit = repository.transact((transaction) => transaction.put(HOLDERS, 'a', id, [id]));
    await expect(commit).rejects.toThrow('cleared away');
    expect(repository.view().isEmpty(HOLDERS)).toBe(true);
  });
}
