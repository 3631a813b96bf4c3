import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { beforeEach, describe, expect, it } from 'vitest';
import type { LocalConnection } from '../connection.ts';
import type { NameClash } from '../files.ts';
import { MemoryStore } from '../../engine/store.ts';
import { Workspace } from '../../engine/running.ts';
import { localConnection } from './local-connection.ts';
import { connectTo } from './testing/connections.ts';
import { contentsOf } from './testing/contents.ts';
import { put, run } from './testing/scripts.ts';

const TRASH = '/user/maria_dev/.Trash/Current';
const WAREHOUSE = '/user/hive/warehouse';

let connection: LocalConnection;

const sql = async (script: string) => (await run(connection, script)).map((row) => row.join(' '));
const text = async (path: string) => (await connection.files.download(path)).text();
const titles = async () => (await connection.files.deletions(TRASH)).map(({ title }) => title);
const tree = async (path: string) =>
  (await connection.files.search(path, '', Infinity)).map((entry) => entry.path.slice(path.length + 1));

/** The newest deletion of this title. */
async function restore(title: string, clash?: NameClash) {
  const deletion = (await connection.files.deletions(TRASH)).find((it) => it.title === title);
  return connection.files.restore(deletion!.paths, clash);
}

/** All but the trash itself, and the times of folders. */
async function state() {
  const { entries, ...catalog } = await contentsOf(connection);
  const kept = entries.filter(({ path }) => !path.includes('/.Trash'));
  return { ...catalog, entries: kept.map(({ path, digest, mode }) => [path, digest, mode]) };
}

async function backUpAndRestore(edit = (manifest: string) => manifest) {
  const members = unzipSync(new Uint8Array(await (await connection.maintenance.backup()).arrayBuffer()));
  members['skep-backup.json'] = strToU8(edit(strFromU8(members['skep-backup.json']!)));
  connection = await connectTo(new MemoryStore());
  await connection.maintenance.restore(new Blob([zipSync(members) as BlobPart]));
}

beforeEach(async () => {
  connection = await connectTo(new MemoryStore());
});

describe('a table that was overwritten twice, and whose folder was then deleted', () => {
  beforeEach(async () => {
    // People take more than a millisecond over each step.
    let now = Date.now();
    const workspace = await Workspace.open({
      store: new MemoryStore(),
      clock: () => now++,
      yieldToHost: async () => {},
    });
    connection = await localConnection(workspace);
    await sql(`create table t (n int); insert into t values (1); insert into t values (2);
      insert overwrite table t values (3); insert overwrite table t values (4), (5)`);
    await connection.files.trash([`${WAREHOUSE}/t`]);
  });

  it('is three deletions, in the layout of Hadoop', async () => {
    expect(await titles()).toEqual(['t', 'Earlier rows of default.t', 'Earlier rows of default.t']);
    expect(await text(`${TRASH}${WAREHOUSE}/t/000000_0`)).toBe('1\n');
  });

  it('gets back the rows that were deleted', async () => {
    await restore('t');
    expect(await sql('select * from t')).toEqual(['4', '5']);
  });

  it.each([true, false])(
    'mixes no versions when the folder "user" is restored (marks: %s)',
    async (marks) => {
      // Version 1 noted only where each thing came from.
      const unmarked = (key: string, value: unknown) =>
        /^(deletion|isScaffold)$/.test(key) ? undefined : value;
      if (!marks) await backUpAndRestore((manifest) => JSON.stringify(JSON.parse(manifest), unmarked));
      const { olderVersions } = await connection.files.restore([`${TRASH}/user`]);
      expect(await sql('select * from t')).toEqual(['4', '5']);
      expect(olderVersions).toBeGreaterThan(0);
    },
  );
});

describe('a drop', () => {
  beforeEach(() =>
    sql(`create database shop comment 'mine';
      create table shop.plain (id int, primary key (id) disable novalidate) stored as orc;
      insert into shop.plain values (7);
      create table shop.sales (n int, foreign key (n) references shop.plain (id) disable novalidate)
        partitioned by (y int, m int);
      alter table shop.sales add partition (y=2, m=1) location '/elsewhere';
      insert into shop.sales partition (y=1, m=1) values (1);
      insert into shop.sales partition (y=2, m=1) values (2);
      create external table shop.outer_ (n int) location '/outer';
      create view shop.seen as select n from shop.sales`),
  );

  it.each([
    ['drop table shop.sales', 'Table shop.sales'],
    ['alter table shop.sales drop partition (y=1)', 'Partition y=1/m=1 of shop.sales'],
    ['alter table shop.sales drop partition (m=1)', 'Partition y=1/m=1 and 1 more of shop.sales'],
    ['drop database shop cascade', 'Database shop'],
  ])('by %s comes back whole, also from a backup', async (statement, title) => {
    const before = await state();
    await sql(statement);
    await backUpAndRestore();
    expect(await titles()).toEqual([title]);
    await restore(title);
    expect(await state()).toEqual(before);
    expect(await sql('select * from shop.seen order by n')).toEqual(['1', '2']);
    expect(await tree(TRASH)).toEqual([]);
  });

  it('brings back the database of a table, if that has gone too', async () => {
    await sql('drop table shop.plain; drop database shop cascade');
    await restore('Table shop.plain');
    expect(await sql('select * from shop.plain')).toEqual(['7']);
  });

  it('of a table whose name is taken is refused, kept beside the other, or put in its place', async () => {
    await sql(
      `drop table shop.sales; create table shop.sales (s string); insert into shop.sales values ('new')`,
    );
    const { paths } = (await connection.files.deletions(TRASH))[0]!;
    expect(await connection.files.obstaclesToRestore(paths)).toContain('Table shop.sales');
    await expect(restore('Table shop.sales')).rejects.toThrow('exists');

    const { copies, step } = await restore('Table shop.sales', 'keep-both');
    expect(copies).toEqual(['table shop.sales_copy_1']);
    expect(await sql('select n from shop.sales_copy_1 order by n')).toEqual(['1', '2']);
    expect(await sql('select * from shop.sales')).toEqual(['new']);
    await connection.history.undo([step]);

    await restore('Table shop.sales', 'replace');
    expect(await sql('select n from shop.sales order by n')).toEqual(['1', '2']);
    await restore('Table shop.sales', 'replace');
    expect(await sql('select * from shop.sales')).toEqual(['new']);
  });

  it('of a partition that is there again never joins its rows', async () => {
    await sql(
      'alter table shop.sales drop partition (y=1); insert into shop.sales partition (y=1, m=1) values (9)',
    );
    const { step } = await restore('Partition y=1/m=1 of shop.sales', 'keep-both');
    expect(await sql('select * from shop.sales_copy_1')).toEqual(['1 1 1']);
    expect(await sql('select n from shop.sales order by n')).toEqual(['2', '9']);
    await connection.history.undo([step]);
    await restore('Partition y=1/m=1 of shop.sales', 'replace');
    expect(await sql('select n from shop.sales order by n')).toEqual(['1', '2']);
  });

  it('of a database with a MANAGEDLOCATION comes back with both folders, beside its successor too', async () => {
    const create = `create database two managedlocation '/managed'; create table two.t as select`;
    await sql(`${create} 1 n`);
    const before = await state();
    await sql('drop database two cascade');
    await backUpAndRestore();
    await restore('Database two');
    expect(await state()).toEqual(before);

    await sql(`drop database two cascade; ${create} 2 n`);
    await restore('Database two', 'keep-both');
    await sql('create table two_copy_1.u as select * from two_copy_1.t');
    expect(await sql('select * from two_copy_1.u')).toEqual(['1']);
    expect(await tree('/managed')).toEqual(['t', 't/000000_0']);
    expect(await sql('select * from two.t')).toEqual(['2']);
  });

  it('of a database whose name is taken comes back as a copy, or in its place', async () => {
    await sql('drop database shop cascade; create database shop; create table shop.other (n int)');
    const { step } = await restore('Database shop', 'keep-both');
    expect(await sql('select n from shop_copy_1.sales order by n')).toEqual(['1', '2']);
    expect(await sql('show tables in shop')).toEqual(['other']);
    await connection.history.undo([step]);
    await restore('Database shop', 'replace');
    expect(await sql('show tables in shop')).toEqual(['outer_', 'plain', 'sales', 'seen']);
    expect(await titles()).toEqual(['Database shop']);
  });
});

describe.each([
  ['INSERT OVERWRITE', 'insert overwrite table t values (3)'],
  ['LOAD ... OVERWRITE', `load data inpath '/three.txt' overwrite into table t`],
])('rows that %s wrote over', (_, statement) => {
  it('replace all the present rows, or become a table of their own', async () => {
    await put(connection, '/three.txt', '3\n');
    await sql(`create table t (n int); insert into t values (1); insert into t values (2); ${statement}`);
    const { paths } = (await connection.files.deletions(TRASH)).at(-1)!;
    const { step } = await connection.files.restore(paths, 'keep-both');
    expect([await sql('select * from t'), await sql('select * from t_copy_1')]).toEqual([['3'], ['1', '2']]);
    await connection.history.undo([step]);
    await connection.files.restore(paths, 'replace');
    expect(await sql('select * from t')).toEqual(['1', '2']);
    await restore('Earlier rows of default.t', 'replace');
    expect(await sql('select * from t')).toEqual(['3']);
  });
});

it.each(['', 'partitioned by (p int)'])(
  'restores the files that Edit rewrote with their columns %s',
  async (by) => {
    await sql(`create table t (a int, b int) ${by} stored as orc; insert into t ${by && 'partition (p=1)'} values (1, 2);
    alter table t rewrite columns (c int from a) drop (b)`);
    await restore('Earlier columns of default.t', 'keep-both');
    expect([await sql('select c from t'), await sql('select a, b from t_copy_1')]).toEqual([['1'], ['1 2']]);
    await sql('alter table t rewrite columns (d int from c)');
    await backUpAndRestore();
    await restore('Earlier columns of default.t', 'replace');
    expect(await sql('select c from t')).toEqual(['1']);
  },
);

it('restores one file out of a deleted folder', async () => {
  await put(connection, '/d/a', 'a');
  await put(connection, '/d/b', 'b');
  await connection.files.trash(['/d']);
  await connection.files.restore([`${TRASH}/d/a`]);
  expect([await tree('/d'), await tree(`${TRASH}/d`)]).toEqual([['a'], ['b']]);
});

it('restores from the trash of version 1', async () => {
  const backup = readFileSync(new URL('../../node/testing/version-1/backup.zip', import.meta.url));
  await connection.maintenance.restore(new Blob([backup]));
  const { paths } = await restore('old.txt');
  expect(paths).toEqual(['/data/old.txt']);
});

it('gives back, for any deletion, just what was deleted', async () => {
  const anyPath = fc
    .array(fc.constantFrom('a', 'b'), { minLength: 1, maxLength: 3 })
    .map((names) => `/top/${names.join('/')}`);
  const anyStep = fc.tuple(
    fc.constantFrom('file', 'file', 'folder', 'delete', 'delete', 'replace', 'keep-both', 'purge'),
    anyPath,
    fc.nat(),
  );
  const contents = async (path: string) => {
    const entries = await connection.files.search(path, '', Infinity);
    return entries.map((entry) => [
      entry.kind === 'file' && entry.path === path ? '' : entry.path.slice(path.length),
      entry.contentId,
    ]);
  };
  const property = fc.asyncProperty(fc.array(anyStep, { maxLength: 40, size: 'max' }), async (steps) => {
    connection = await connectTo(new MemoryStore());
    const { files } = connection;
    /** Newest first. */
    const deleted: { path: string; held: unknown }[] = [];
    const noteDeleted = async (path: string) => deleted.unshift({ path, held: await contents(path) });
    for (const [action, path, pick] of steps) {
      const isThere = async (at: string) => (await files.stat(at)) !== undefined;
      const isBelowFile = async (at: string) =>
        (await files.existing(Array.from(at.matchAll(/(?<=.)\//g), ({ index }) => at.slice(0, index)))).some(
          ({ kind }) => kind === 'file',
        );
      if (action === 'file' || action === 'folder') {
        if ((await isThere(path)) || (await isBelowFile(path))) continue;
        await (action === 'file' ? put(connection, path, path) : files.createFolder(path));
      } else if (action === 'delete') {
        if (!(await isThere(path))) continue;
        await noteDeleted(path);
        await files.trash([path]);
      } else if (deleted.length > 0) {
        const index = pick % deleted.length;
        if (await isBelowFile(deleted[index]!.path)) continue;
        const { paths } = (await files.deletions(TRASH))[index]!;
        const [wanted] = deleted.splice(index, 1);
        if (action === 'replace' && (await isThere(wanted!.path))) await noteDeleted(wanted!.path);
        if (action === 'purge') await files.purge(paths);
        else expect(await contents((await files.restore(paths, action)).paths[0]!)).toEqual(wanted!.held);
      }
      expect(await titles()).toEqual(deleted.map((deletion) => deletion.path.at(-1)));
    }
  });
  await fc.assert(property, { seed: 4, numRuns: 200 });
});
