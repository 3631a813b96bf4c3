import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, it } from 'vitest';
import { connectTo } from '../connection/local/testing/connections.ts';
import { contentsOf } from '../connection/local/testing/contents.ts';
import { DiskStore } from './disk-store.ts';
import { backUp, restore } from './run-backup.ts';
import { scratchDirectories } from './testing/scratch.ts';

const BROWSERS_BACKUP = join(import.meta.dirname, 'testing/version-1/backup.zip');

const newDirectory = scratchDirectories();
let home: string;
const at = (name: string) => join(home, name);

async function contentsAt(name: string) {
  const connection = await connectTo(await DiskStore.open(at(name)));
  return contentsOf(connection).finally(() => connection.close());
}

beforeEach(() => {
  home = newDirectory();
});

it('carries a workspace from the browser to a directory, and from there to another', async () => {
  expect(await restore(BROWSERS_BACKUP, { workspace: at('first') })).toContain('5 tables');
  await backUp(at('copy.zip'), { workspace: at('first') });
  await restore(at('copy.zip'), { workspace: at('second') });
  expect(await contentsAt('second')).toEqual(await contentsAt('first'));
  expect(readdirSync(home).sort()).toEqual(['copy.zip', 'first', 'second']);
});

it('replaces neither work nor a file unless it is forced to', async () => {
  const workspace = at('work');
  await restore(BROWSERS_BACKUP, { workspace });
  await expect(restore(BROWSERS_BACKUP, { workspace })).rejects.toThrow('--force');
  writeFileSync(at('taken.zip'), 'mine');
  await expect(backUp(at('taken.zip'), { workspace })).rejects.toThrow('--force');
  await backUp(at('taken.zip'), { workspace, force: true });
  expect(await restore(at('taken.zip'), { workspace, force: true })).toContain('5 tables');
});

it('makes no workspace when a name is mistyped, or the file is no backup', async () => {
  const workspace = at('typo');
  await expect(backUp(at('a.zip'), { workspace })).rejects.toThrow('no workspace');
  await expect(restore(at('a.zip'), { workspace })).rejects.toThrow('no such file');
  writeFileSync(at('a.zip'), 'text');
  await expect(restore(at('a.zip'), { workspace })).rejects.toThrow('not a backup');
  expect(existsSync(workspace)).toBe(false);
});
