import {
  appendFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { openWorkspace } from './index.ts';
import { RealDisk } from './real-disk.ts';
import { scratchDirectories } from './testing/scratch.ts';

const newDirectory = scratchDirectories();

async function sessionInDirectory() {
  const directory = newDirectory();
  const workspace = await openWorkspace({ localDisk: (transaction) => new RealDisk(transaction) });
  const session = await workspace.openSession();
  await session.execute(`set system:user.dir=${directory}`);
  const run = async (statement: string) => (await session.execute(statement)).textRows();
  return { run, workspace, at: (path: string) => join(directory, path) };
}

it('loads a copy of a real file, and reads an external table afresh when its file changes', async () => {
  const { run, at } = await sessionInDirectory();
  writeFileSync(at('a.txt'), '1\n');
  await run('create table copied (n int)');
  await run("load data local inpath 'a.txt' into table copied");
  await run(`create external table live (n int) location 'file://${at('')}'`);
  expect(await run('select sum(n) from live')).toEqual([['1']]);
  appendFileSync(at('a.txt'), '2\n');
  expect(await run('select (select sum(n) from copied), sum(n) from live')).toEqual([['1', '3']]);
});

it('copies a file of several blocks in and out', async () => {
  const { run, at } = await sessionInDirectory();
  const bytes = Buffer.alloc(9_000_001, 'abcdefg');
  writeFileSync(at('in'), bytes);
  await run('dfs -put in /big');
  await run('dfs -get /big out');
  expect(readFileSync(at('out')).equals(bytes)).toBe(true);
});

it('overwrites its own results', async () => {
  const { run, at } = await sessionInDirectory();
  for (const n of [1, 2]) await run(`insert overwrite local directory 'out' select ${n}`);
  expect(readFileSync(at('out/000000_0'), 'utf8')).toBe('2\n');
});

it.each<[string, (at: (path: string) => string) => void]>([
  ['another file', (at) => writeFileSync(at('out/thesis.txt'), '')],
  ['a hidden file', (at) => writeFileSync(at('out/.env'), '')],
  ['a file named as a result', (at) => writeFileSync(at('out/000001_0'), '')],
  ['an edited result', (at) => appendFileSync(at('out/000000_0'), 'more')],
  ['a link', (at) => symlinkSync(at('elsewhere'), at('out/link'))],
  ['a file in a subfolder', (at) => (mkdirSync(at('out/z')), writeFileSync(at('out/z/a'), ''))],
])('refuses to overwrite a directory with %s, and deletes nothing', async (_, add) => {
  const { run, at } = await sessionInDirectory();
  await run("insert overwrite local directory 'out' select 1");
  add(at);
  const before = readdirSync(at('out'));
  await expect(run("insert overwrite local directory 'out' select 2")).rejects.toThrow('Skep did not write');
  expect(readdirSync(at('out'))).toEqual(before);
});

it.each(['drop table t', 'truncate table t', 'insert overwrite table t select 2', 'dfs -rm -r file://HERE'])(
  "keeps the user's file from %s",
  async (statement) => {
    const { run, at } = await sessionInDirectory();
    writeFileSync(at('a.txt'), '1\n');
    await run(`create table t (n int) location 'file://${at('')}'`);
    await expect(run(statement.replace('HERE', at('')))).rejects.toThrow('Skep did not write');
    expect(await run('select * from t')).toEqual([['1']]);
  },
);

function everyFile(directory: string) {
  const names = readdirSync(directory, { recursive: true, encoding: 'utf8' }).sort();
  const isFile = (name) => lstatSync(join(directory, name)).isFile();
  return names.map((name) => [name, isFile(name) && readFileSync(join(directory, name), 'utf8')]);
}

it.each([
  'insert overwrite table t partition (p=1) select 2',
  'insert into t partition (p=2) select 2',
  'drop table t',
  'alter table t partition (p=1) rename to partition (p=3)',
])('leaves the disk as it was when the commit of %s fails', async (statement) => {
  const { run, at, workspace } = await sessionInDirectory();
  await run(`create table t (n int) partitioned by (p int) location 'file://${at('t')}'`);
  await run('insert into t partition (p=1) select 1');
  const before = everyFile(at(''));
  const commit = vi.spyOn(workspace.repository.store, 'commit').mockRejectedValue(new Error('no room'));
  await expect(run(statement)).rejects.toThrow('no room');
  expect(everyFile(at(''))).toEqual(before);
  commit.mockRestore();
  await run(statement);
  expect(everyFile(at('')).filter(([name]) => /(^|\/)\.(?!000000_0)/.test(name as string))).toEqual([]);
});

it('keeps an earlier result in its place for as long as the new one is being written', async () => {
  const { run, at, workspace } = await sessionInDirectory();
  await run("insert overwrite local directory 'out' select 1");
  const before = everyFile(at(''));
  let meanwhile;
  vi.spyOn(workspace.repository.store, 'readBlock').mockImplementation(async () => {
    meanwhile = readFileSync(at('out/000000_0'), 'utf8');
    throw new Error('broken');
  });
  await expect(run("insert overwrite local directory 'out' select 2")).rejects.toThrow('broken');
  expect(meanwhile).toBe('1\n');
  expect(everyFile(at(''))).toEqual(before);
});

it("lets -getmerge replace its own result or an empty file, but not the user's", async () => {
  const { run, at } = await sessionInDirectory();
  writeFileSync(at('all.csv'), '');
  writeFileSync(at('thesis.txt'), 'mine');
  for (const n of [1, 2]) {
    await run(`insert overwrite directory '/out' select ${n}`);
    await run('dfs -getmerge /out all.csv');
  }
  expect(readFileSync(at('all.csv'), 'utf8')).toBe('2\n');
  await expect(run('dfs -getmerge /out thesis.txt')).rejects.toThrow('Skep did not write');
  expect(readFileSync(at('thesis.txt'), 'utf8')).toBe('mine');
});

it.runIf(process.platform === 'linux')('writes to a device without replacing it', async () => {
  const { run, at } = await sessionInDirectory();
  symlinkSync('/dev/full', at('full'));
  await run("insert overwrite directory '/out' select 1");
  await expect(run('dfs -getmerge /out full')).rejects.toThrow('full: no space left on device');
});
