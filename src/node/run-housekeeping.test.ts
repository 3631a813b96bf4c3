import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { CommitLog } from './commit-log.ts';
import { inWorkspace } from './open-workspace.ts';
import { listHistory, manageSpace, travel } from './run-housekeeping.ts';
import { scratchDirectories } from './testing/scratch.ts';

const newDirectory = scratchDirectories();
afterEach(() => void vi.restoreAllMocks());

async function workspaceAfter(...statements: string[]) {
  const workspace = newDirectory();
  const run = (statement: string) =>
    inWorkspace(workspace, async (opened) =>
      (await (await opened.openSession()).execute(statement)).textRows(),
    );
  for (const statement of statements) await run(statement);
  return { workspace, run, blocks: () => readdirSync(join(workspace, 'blocks')) };
}

/** Makes commits fail as the system would, for as long as `holds`. */
function refuseCommits(code: string, errno: number, holds = () => true) {
  const append = Reflect.get(CommitLog.prototype, 'append');
  vi.spyOn(CommitLog.prototype, 'append').mockImplementation(async function (this: CommitLog, ...args) {
    if (holds()) throw Object.assign(new Error(code), { code, errno });
    return append.apply(this, args);
  });
}

it('undoes and redoes what earlier runs did', async () => {
  const { workspace, run } = await workspaceAfter(
    'create table t as select 1 n',
    'truncate table t',
    'drop table t',
  );
  expect(await travel('undo', 2, workspace)).toBe('Undone: drop table t\nUndone: truncate table t');
  expect(await run('select * from t')).toEqual([['1']]);
  expect(await listHistory(workspace)).toMatch(/^undone.*drop table t\nundone.*\n +1 .*create table t/);
  await expect(travel('undo', 2, workspace)).rejects.toThrow('only 1 step');
  await travel('redo', 1, workspace);
  expect(await run('select * from t')).toEqual([]);
});

it('frees what the trash and the history hold, even on a full disk', async () => {
  const { workspace, run, blocks } = await workspaceAfter('create table t as select 1 n', 'drop table t');
  expect(await manageSpace({ workspace })).toMatch(/ 2 {2}trash/);
  refuseCommits('ENOSPC', -28, () => existsSync(join(workspace, 'reserve')));
  await manageSpace({ workspace, emptyTrash: true, clearHistory: true });
  expect(blocks()).toEqual([]);
  await expect(run('create table u as select 1 n')).rejects.toThrow(/No space left.*skep space/s);
  expect(blocks()).toEqual([]);
});

it('reads a workspace that it cannot write, and says so on a write', async () => {
  const { workspace, run } = await workspaceAfter('create table t as select 1 n');
  refuseCommits('EROFS', -30);
  expect(await run('select * from t')).toEqual([['1']]);
  await expect(run('drop table t')).rejects.toThrow(`workspace ${workspace}: read-only file system`);
});

it('makes no workspace of a misspelt name', async () => {
  await expect(listHistory(join(newDirectory(), 'nope'))).rejects.toThrow('There is no workspace');
});
