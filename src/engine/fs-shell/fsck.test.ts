import { beforeEach, expect, it, vi } from 'vitest';
import { checkHealth } from './fsck.ts';
import { extentsOf } from '../hdfs/stored-volume.ts';
import { readState } from '../history/state.ts';
import { Metastore } from '../metastore/metastore.ts';
import { collection } from '../storage/collection.ts';
import { MemoryStore } from '../storage/memory-store.ts';
import type { Transaction } from '../storage/transaction.ts';
import { Workspace } from '../runtime/workspace.ts';

let store: MemoryStore;
let workspace: Workspace;

const problems = async () => (await checkHealth(workspace.repository, '/')).problems.join('\n');
const recordNamed = (transaction: Transaction, name: string) =>
  readState(transaction).find(({ key }) => key === name)!;

beforeEach(async () => {
  store = new MemoryStore();
  workspace = await Workspace.open({ store, clock: Date.now, yieldToHost: async () => {} });
  await workspace.writeFile('/data/a', 'abc');
  const session = await workspace.openSession();
  await session.execute('create database d');
  await session.execute('create table d.t (n int) partitioned by (k int)');
  await session.execute('alter table d.t add partition (k = 1)');
});

it('counts what lies below the path in a sound workspace', async () => {
  const report = await checkHealth(workspace.repository, '/data');
  expect(report).toEqual({ directories: 1, files: 1, bytes: 3, tables: 1, problems: [] });
});

it.each<[string, (transaction: Transaction) => void]>([
  ['a: in a folder that does not exist', (t) => t.write({ ...recordNamed(t, 'data'), entry: undefined })],
  ['the folder is in two places', (t) => t.write({ ...recordNamed(t, 'data'), key: 'twin' })],
  [
    '/data/a: does not hold on to its blocks',
    (t) => t.write({ ...recordNamed(t, 'a'), entry: { value: recordNamed(t, 'a').entry!.value } }),
  ],
  ['d.t: its database is missing', (t) => new Metastore(t).deleteDatabase('d')],
  ['d.t: partition k=1 has no table', (t) => t.delete(collection('tables', 'd'), 't')],
])('finds that %s', async (problem, damage) => {
  await workspace.repository.transact(damage);
  expect(await problems()).toContain(problem);
});

it('finds blocks that are missing, cut short or left over', async () => {
  const [{ block }] = extentsOf(recordNamed(workspace.repository.view(), 'a'));
  vi.spyOn(store, 'listBlocks').mockResolvedValueOnce(['stray']);
  expect(await problems()).toBe(`ORPHAN block stray\n/data/a: MISSING block ${block}`);
  vi.spyOn(store, 'readBlock').mockResolvedValueOnce(new Uint8Array(2));
  expect(await problems()).toContain('/data/a: CORRUPT block');
});
