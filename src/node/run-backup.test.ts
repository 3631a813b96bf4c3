import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, it } from 'vitest';
import { connectTo } from '../connection/local/testing/connections.ts';
import { contentsOf } from '../connection/local/testing/contents.ts';
import { MemoryStore } from '../engine/store.ts';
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

it('restores each lab as a workspace of its own, and takes it along into the next backup', async () => {
  const lab = { edition: '../bees', title: 'Bees', passedSteps: 2, openedAt: 1, file: '{"lab":1}' };
  const browser = await connectTo(new MemoryStore());
  const zip = await browser.maintenance.backup([
    { ...lab, workspace: new Blob([readFileSync(BROWSERS_BACKUP)]) },
  ]);
  writeFileSync(at('term.zip'), new Uint8Array(await zip.arrayBuffer()));
  const labWorkspace = 'work/labs/..%2Fbees/workspace';
  expect(await restore(at('term.zip'), { workspace: at('work') })).toContain(`Bees to ${at(labWorkspace)}`);
  expect((await contentsAt(labWorkspace)).tables).toHaveLength(5);
  await expect(restore(at('term.zip'), { workspace: at('work') })).rejects.toThrow('--force');

  await backUp(at('again.zip'), { workspace: at('work') });
  const carried = await browser.maintenance.readLab(new Blob([readFileSync(at('again.zip'))]), lab.edition);
  expect(carried).toMatchObject(lab);
  expect((await browser.maintenance.describeBackup(carried!.workspace)).tables).toBe(5);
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
