import { spawn } from 'node:child_process';
import { readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { describe, expect, it } from 'vitest';
import { testStoreContract } from '../engine/storage/testing/store-contract.ts';
import { collection, Repository } from '../engine/store.ts';
import { DiskStore } from './disk-store.ts';
import { scratchDirectories } from './testing/scratch.ts';

const newDirectory = scratchDirectories();

describe('as a store', () =>
  testStoreContract(() => {
    const directory = newDirectory();
    return () => DiskStore.open(directory);
  }));

/** Kills a writer after it has reported some commits, and gives all that it reported. */
async function writeAndKill(directory: string, commits: number): Promise<number[]> {
  const script = join(import.meta.dirname, 'testing/counting-writer.ts');
  const writer = spawn(process.execPath, ['--import', 'tsx', script, directory], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const reported: number[] = [];
  for await (const line of createInterface(writer.stdout))
    if (reported.push(Number(line)) === commits) setTimeout(() => writer.kill('SIGKILL'), commits % 7);
  return reported;
}

it('loses no commit of two processes that write at once and are killed', async () => {
  const directory = newDirectory();
  const reported: number[] = [];
  for (const commits of [
    [3, 40],
    [30, 25],
    [1, 44],
  ]) {
    reported.push(...(await Promise.all(commits.map((count) => writeAndKill(directory, count)))).flat());
    const store = await DiskStore.open(directory);
    const { revision, writes } = await store.changesSince(0);
    const { count, block } = writes[0].entry!.value as { count: number; block: string };
    expect(count).toBe(revision);
    expect(count).toBeGreaterThanOrEqual(Math.max(...reported));
    expect(new TextDecoder().decode((await store.readBlock(block)) as Uint8Array)).toBe(String(count));
  }
  expect(reported.length).toBeGreaterThan(64);
  expect(new Set(reported).size).toBe(reported.length);
});

it('reclaims old blocks that no record names, and no others', async () => {
  const directory = newDirectory();
  const repository = await Repository.open(await DiskStore.open(directory));
  const named = await repository.transact(async (transaction) => {
    const { block } = await transaction.staging.add(new Uint8Array(1));
    transaction.put(collection('holders'), 'a', 0, [block]);
    return block;
  });
  await repository.store.stageBlocks(new Map(['old', 'young'].map((id) => [id, new Uint8Array(1)])));
  await repository.close();
  for (const id of [named, 'old']) utimesSync(join(directory, 'blocks', id), 0, 0);
  await DiskStore.open(directory);
  expect(readdirSync(join(directory, 'blocks')).sort()).toEqual([named, 'young'].sort());
});

it.each([
  ['notes.txt', 'mine', 'is not a Skep workspace'],
  ['skep-workspace.json', '{"version":2}', 'has format 2'],
])('leaves alone a directory that holds %s', async (name, content, message) => {
  const directory = newDirectory();
  writeFileSync(join(directory, name), content);
  await expect(DiskStore.open(directory)).rejects.toThrow(message);
  expect(readdirSync(directory)).toEqual([name]);
  expect(readFileSync(join(directory, name), 'utf8')).toBe(content);
});

it.each(['', 'rubbish'])('refuses to open with a commit that holds %j', async (content) => {
  const directory = newDirectory();
  await DiskStore.open(directory);
  writeFileSync(join(directory, 'commits', '1'), content);
  await expect(DiskStore.open(directory)).rejects.toThrow('cannot be read');
});
