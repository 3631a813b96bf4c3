import { appendFileSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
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
  return { run, at: (path: string) => join(directory, path) };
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
