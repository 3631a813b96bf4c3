import { readdir } from 'node:fs/promises';
import { HiveError } from '../engine/errors.ts';
import { Workspace } from '../engine/running.ts';
import { DiskStore } from './disk-store.ts';
import { unlessMissing } from './durable-files.ts';
import { NODE_HOST } from './host.ts';

/** For a command that would make an empty workspace of a misspelt name, and report on that. */
export async function requireWorkspace(directory: string): Promise<void> {
  if (!(await readdir(directory).catch(unlessMissing))?.length)
    throw new HiveError(`There is no workspace in ${directory}`);
}

export async function inWorkspace<T>(
  directory: string,
  work: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  const workspace = await Workspace.open({ ...NODE_HOST, store: await DiskStore.open(directory) });
  return work(workspace).finally(() => workspace.close());
}
