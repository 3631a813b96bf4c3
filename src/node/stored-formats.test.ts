import 'fake-indexeddb/auto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync, strFromU8, unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { databaseName } from '../browser/database.ts';
import { IndexedDbStore } from '../browser/indexed-db-store.ts';
import { loadDatabase } from '../browser/testing/database-dump.ts';
import type { LocalConnection } from '../connection/connection.ts';
import { parseTagged } from '../connection/local/backup/tagged-json.ts';
import { connectTo } from '../connection/local/testing/connections.ts';
import { run } from '../connection/local/testing/scripts.ts';
import { LARGE_TEXT, WORKSHEET } from '../connection/local/testing/term-of-work.ts';
import { MemoryStore } from '../engine/store.ts';
import { backUpLabs } from './backup-labs.ts';
import { DiskStore } from './disk-store.ts';
import { scratchDirectories } from './testing/scratch.ts';

const newDirectory = scratchDirectories();

const recording = (name: string, version = 1) =>
  readFileSync(join(import.meta.dirname, `testing/version-${version}`, name));

function unzipped(zipName: string): string {
  const directory = newDirectory();
  for (const [name, bytes] of Object.entries(unzipSync(recording(zipName)))) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), bytes);
  }
  return directory;
}

async function expectTermOfWork(connection: LocalConnection) {
  const { files, documents, maintenance } = connection;
  const text = async (path: string) => (await files.download(path)).text();
  const printed = async (statement: string) => (await run(connection, statement)).flat().join('\n');
  expect(await maintenance.check('/')).toMatchObject({ tables: 5, problems: [] });

  expect(await text('/large.txt')).toBe(LARGE_TEXT);
  expect(await text('file:///home/maria_dev/notes.txt')).toHaveLength(5000);
  expect(await files.stat('/')).toMatchObject({ mode: 0o750, owner: 'hive' });
  expect(await files.stat('/user/maria_dev/.Trash/Current/data/old.txt')).toMatchObject({
    trashedFrom: '/data/old.txt',
  });

  expect(await run(connection, 'select * from names')).toEqual([['Ada'], ['Grace']]);
  expect(await run(connection, 'select * from shop.sales')).toEqual([['1.50', 'first', 'a/b']]);
  expect(await run(connection, 'select twice(n) from shop.ledger')).toEqual([['8']]);
  expect(await printed('show create table shop.stock')).toMatch(/array<struct<a:int>>.*2 BUCKETS/s);
  expect(await printed('show create table shop.sales')).toMatch(/NOT NULL.*DEFAULT/s);
  expect(await printed('show index on people')).toContain('by_name');
  expect(await printed('describe database extended shop')).toContain('__proto__=x');

  expect(await documents.get('worksheets', 'w1')).toMatchObject({ value: WORKSHEET });
  for (const shelf of ['saved-queries', 'settings', 'jobs'])
    expect(await documents.list(shelf)).toHaveLength(1);
}

async function expectHistory(connection: LocalConnection) {
  const { history, files } = connection;
  const ids = (await history.list()).steps.map(({ id }) => id);
  await history.redo(ids.slice(-1));
  expect(await (await files.download('/data/undone')).text()).toBe('undone');
  await history.undo(ids);
  expect(await files.existing(['/data', '/large.txt'])).toEqual([]);
  await history.restoreCheckpoint('week 1');
  await expectTermOfWork(connection);
}

describe('version 1 opens whole', () => {
  it('in IndexedDB', async () => {
    const dump = parseTagged(strFromU8(gunzipSync(recording('indexed-db.json.gz'))));
    await loadDatabase(databaseName('version-1'), dump as never);
    const connection = await connectTo(await IndexedDbStore.open('version-1', () => {}));
    await expectTermOfWork(connection);
    await expectHistory(connection);
    await connection.close();
  });

  it('on the disk', async () => {
    const directory = unzipped('workspace.zip');
    const connection = await connectTo(await DiskStore.open(directory));
    await expectTermOfWork(connection);
    await expectHistory(connection);
    await connection.close();
  });

  it('as a lab in a workspace directory', async () => {
    const labs = await backUpLabs(unzipped('labs.zip'));
    const file = readFileSync(new URL('../labs/testing/version-1/bees.lab.json', import.meta.url), 'utf8');
    expect(labs).toMatchObject([{ edition: 'bees', title: 'Bees', passedSteps: 1, openedAt: 1, file }]);
    const connection = await connectTo(new MemoryStore());
    await connection.maintenance.restore(labs[0].workspace);
    await expectTermOfWork(connection);
  });

  it('as a backup', async () => {
    const connection = await connectTo(new MemoryStore());
    await connection.maintenance.restore(new Blob([recording('backup.zip')]));
    await expectTermOfWork(connection);
  });
});

it('version 2 of the backup opens whole, with its checkpoint and its lab', async () => {
  const backup = new Blob([recording('backup.zip', 2)]);
  const connection = await connectTo(new MemoryStore());
  await connection.maintenance.restore(backup);
  expect(await connection.files.existing(['/data', '/large.txt'])).toMatchObject([{ path: '/data' }]);
  await connection.history.restoreCheckpoint('week 1');
  await expectTermOfWork(connection);

  const lab = (await connection.maintenance.readLab(backup, 'bees'))!;
  expect(lab).toMatchObject({ title: 'Bees', passedSteps: 1, file: expect.stringContaining('"steps"') });
  const inLab = await connectTo(new MemoryStore());
  await inLab.maintenance.restore(lab.workspace);
  await expectTermOfWork(inLab);
});

it('version 2 of the backup opens whole with its optional parts', async () => {
  const connection = await connectTo(new MemoryStore());
  const { files, maintenance } = connection;
  await maintenance.restore(new Blob([recording('optional-parts.zip', 2)]));
  await run(connection, 'insert into moments select surrogate_key(), at from moments');
  expect(await run(connection, 'select count(distinct id), max(at) from moments')).toEqual([
    ['2', '2024-06-01 10:00:00.0 UTC'],
  ]);
  await run(connection, "alter table quoted set serde 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'");
  expect(await run(connection, 'describe quoted')).toMatchObject([['n', 'int', expect.anything()]]);
  const [dropped] = await files.deletions('/user/maria_dev/.Trash');
  await files.restore(dropped.paths);
  expect(await run(connection, 'select * from sevens')).toEqual([['7.0']]);
});
