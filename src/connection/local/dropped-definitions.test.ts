import { beforeEach, expect, it } from 'vitest';
import { MemoryStore } from '../../engine/store.ts';
import type { LocalConnection } from '../connection.ts';
import type { NameClash } from '../files.ts';
import { MAIN_SESSION } from '../queries.ts';
import { connectTo } from './testing/connections.ts';
import { put, run } from './testing/scripts.ts';

const TRASH = '/user/maria_dev/.Trash/Current';

let connection: LocalConnection;

const sql = async (script: string) => (await run(connection, script)).flat();
const titles = async () => (await connection.files.deletions(TRASH)).map(({ title }) => title);
const keys = async () => (await connection.files.deletions(TRASH)).flatMap(({ paths }) => paths);
const restoreNewest = async (clash?: NameClash) =>
  connection.files.restore((await keys()).slice(0, 1), clash);

beforeEach(async () => {
  connection = await connectTo(new MemoryStore());
  await put(connection, '/data/y=1/a', '7\n');
  await sql(`create external table e (n int) partitioned by (y int) location '/data'; msck repair table e;
    create view v as select n + y as total from e`);
});

it('restores a view and an external table with its partitions, and leaves .Trash as Hive does', async () => {
  await sql('drop view v; drop table e');
  expect((await titles()).sort()).toEqual(['External table default.e', 'View default.v']);
  expect(await connection.files.stat('/user/maria_dev/.Trash')).toBeUndefined();
  const { step } = await connection.files.restore(await keys());
  expect(await sql('select * from v')).toEqual(['8']);
  expect(await titles()).toEqual([]);
  await connection.history.undo([step]);
  expect(await titles()).toHaveLength(2);
});

it('asks about a name that is taken, and can keep both or replace', async () => {
  await sql('drop view v; create view v as select 1 as one');
  expect(await connection.files.obstaclesToRestore(await keys())).toEqual(['View default.v']);
  await expect(restoreNewest()).rejects.toThrow('default.v');
  await restoreNewest('replace');
  expect(await sql('select * from v')).toEqual(['8']);
  expect((await restoreNewest('keep-both')).copies).toEqual(['table default.v_copy_1']);
  expect(await sql('select * from v_copy_1')).toEqual(['1']);
});

it('restores only the newest of several versions that are chosen together', async () => {
  await sql('drop view v; create view v as select 1 as one; drop view v');
  expect((await connection.files.restore((await keys()).reverse())).olderVersions).toBe(1);
  expect(await sql('select * from v')).toEqual(['1']);
});

it('brings back the database too, if that has gone since', async () => {
  await sql('create database d; create view d.w as select 2 as two; drop view d.w; drop database d');
  await connection.files.restore((await keys()).slice(-1));
  expect(await sql('select * from d.w')).toEqual(['2']);
});

it('keeps nothing of PURGE, a temporary table, an undone DROP or a row that was deleted', async () => {
  await sql(`drop table e purge; create temporary external table t (n int) location '/t'; drop table t`);
  await connection.history.undo([(await connection.queries.execute(MAIN_SESSION, 'drop view v')).step!]);
  expect(await titles()).toEqual([]);
  await sql('drop view v');
  const deleted = await keys();
  await connection.files.purge(deleted);
  expect(await titles()).toEqual([]);
  await expect(connection.files.restore(deleted)).rejects.toThrow('default.v');
});

it('goes through a backup', async () => {
  await sql('drop view v');
  const backup = await connection.maintenance.backup();
  connection = await connectTo(new MemoryStore());
  await connection.maintenance.restore(backup);
  await restoreNewest();
  expect(await sql('select * from v')).toEqual(['8']);
});
