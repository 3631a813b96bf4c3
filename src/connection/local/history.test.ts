import fc from 'fast-check';
import { beforeEach, describe, expect, it } from 'vitest';
import { SmallDisk } from '../../engine/storage/testing/small-disk.ts';
import { MAX_STEPS, MemoryStore } from '../../engine/store.ts';
import type { LocalConnection } from '../connection.ts';
import { MAIN_SESSION } from '../queries.ts';
import { connectTo } from './testing/connections.ts';
import { contentsOf } from './testing/contents.ts';
import { put, run } from './testing/scripts.ts';

let store: MemoryStore;
let connection: LocalConnection;

const steps = async (through = connection) => (await through.history.list()).steps;
const undoLast = async (through = connection) =>
  through.history.undo([(await steps(through)).findLast(({ undone }) => !undone)!.id]);

beforeEach(async () => {
  store = new MemoryStore();
  connection = await connectTo(store);
});

describe('undo', () => {
  const STATEMENTS = [
    'create table if not exists t (n int)',
    'create table if not exists p (n int) partitioned by (k int)',
    `load data inpath '/in/a' into table t`,
    'insert into t values (1), (2)',
    'insert overwrite table p partition (k = 1) select n from t',
    'truncate table t',
    'alter table t rename to u',
    'drop table t',
    'drop table p purge',
    'dfs -mv /in /out',
    'dfs -rm -r -skipTrash /user/hive/warehouse',
  ];

  it('goes back through every earlier state and forth again, after a reload too', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.constantFrom(...STATEMENTS), { minLength: 8, maxLength: 14 }),
        async (script) => {
          store = new MemoryStore();
          connection = await connectTo(store);
          await put(connection, '/in/a', '7\n');
          const trail = [];
          for (const statement of script) {
            const before = await contentsOf(connection);
            const { step } = await connection.queries.execute(MAIN_SESSION, statement);
            const after = await contentsOf(connection);
            if (step) trail.push({ step, before, after });
            else expect(after).toEqual(before);
          }
          connection = await connectTo(store);
          for (const { step, before } of trail.toReversed()) {
            await connection.history.undo([step]);
            expect(await contentsOf(connection)).toEqual(before);
          }
          for (const { step, after } of trail) {
            await connection.history.redo([step]);
            expect(await contentsOf(connection)).toEqual(after);
          }
        },
      ),
      { seed: 8, numRuns: 20 },
    ));

  it('makes no step of a query or a worksheet, and leaves worksheets alone', async () => {
    await run(connection, 'create table t (n int); select * from t');
    await connection.documents.save('worksheets', 'w', 'text', undefined);
    expect(await steps()).toMatchObject([{ label: 'create table t (n int)' }]);
    await undoLast();
    expect(await connection.documents.get('worksheets', 'w')).toMatchObject({ value: 'text' });
  });

  it('does not take back a step of another tab unseen', async () => {
    const { step } = await put(connection, '/mine', 'a');
    const theirs = await put(await connectTo(store), '/theirs', 'b');
    await expect(connection.history.undo([step])).rejects.toThrow('has changed');
    expect(await connection.files.existing(['/mine', '/theirs'])).toHaveLength(2);
    await connection.history.undo([step, theirs.step]);
    expect(await connection.files.existing(['/mine', '/theirs'])).toEqual([]);
  });

  it('forgets an undone step, and frees its blocks, once something else is done', async () => {
    const { step } = await put(connection, '/a', 'a');
    await undoLast();
    await connection.files.createFolder('/b');
    await expect(connection.history.redo([step])).rejects.toThrow('has changed');
    expect(await store.listBlocks()).toEqual([]);
  });

  it('keeps a bounded number of steps, and the blocks of no others', async () => {
    for (let n = 0; n < MAX_STEPS + 20; n++)
      await connection.files.write('/a', new Blob([`${n}`]), 'replace');
    expect(await steps()).toHaveLength(MAX_STEPS);
    expect(await store.listBlocks()).toHaveLength(MAX_STEPS + 1);
  });

  it('covers temporary tables', async () => {
    await run(connection, 'create temporary table t as select 1 n; drop table t');
    await undoLast();
    expect(await run(connection, 'select n from t')).toEqual([['1']]);
    await undoLast();
    expect(await run(connection, 'show tables')).toEqual([]);
    await connection.history.redo([(await steps())[0]!.id]);
    expect(await run(connection, 'select n from t')).toEqual([['1']]);
  });

  it('gives way, oldest first, when the disk is full', async () => {
    connection = await connectTo(new SmallDisk(2500));
    for (const path of ['/old', '/new']) {
      await put(connection, path, 'x'.repeat(1000));
      await connection.files.delete([path]);
    }
    await put(connection, '/last', 'x'.repeat(1000));
    expect((await steps()).map(({ label }) => label)).toEqual(['Upload /new', 'Delete /new', 'Upload /last']);
    await expect(put(connection, '/huge', 'x'.repeat(2000))).rejects.toThrow('No space left');
    expect(await (await connection.files.download('/last')).text()).toHaveLength(1000);
  });
});

describe('checkpoints', () => {
  it('shares blocks, outlasts the history, and going back can be undone', async () => {
    await run(connection, 'create table t as select 1 n');
    const blocks = await store.listBlocks();
    await connection.history.createCheckpoint('__proto__');
    expect(await store.listBlocks()).toEqual(blocks);
    const saved = await contentsOf(connection);
    await run(connection, 'drop table t purge; create database d');
    await connection.history.clear();
    const later = await contentsOf(connection);

    connection = await connectTo(store);
    const step = await connection.history.restoreCheckpoint('__proto__');
    expect(await contentsOf(connection)).toEqual(saved);
    await connection.history.undo([step]);
    expect(await contentsOf(connection)).toEqual(later);

    await connection.history.deleteCheckpoint('__proto__');
    await connection.history.clear();
    expect(await store.listBlocks()).toEqual([]);
  });

  it('never replaces one', async () => {
    await connection.history.createCheckpoint('a');
    await expect(connection.history.createCheckpoint('a')).rejects.toThrow('already');
  });
});
