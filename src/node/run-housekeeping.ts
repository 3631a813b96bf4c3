import type { StepSummary } from '../connection/history.ts';
import { localHistory } from '../connection/local/history.ts';
import { usageOf } from '../connection/local/usage.ts';
import { counted, HiveError } from '../engine/errors.ts';
import { emptyTrash } from '../engine/file-system.ts';
import { newAction } from '../engine/store.ts';
import type { Workspace } from '../engine/running.ts';
import { inWorkspace, requireWorkspace } from './open-workspace.ts';

const LABEL_LENGTH = 100;

export interface SpaceFlags {
  readonly workspace: string;
  readonly emptyTrash?: boolean;
  readonly clearHistory?: boolean;
  readonly deleteCheckpoints?: boolean;
}

/** Each command gives the text to print. */
async function report(directory: string, work: (workspace: Workspace) => Promise<string[]>): Promise<string> {
  await requireWorkspace(directory);
  return (await inWorkspace(directory, work)).join('\n');
}

function labelOf({ label }: StepSummary): string {
  return label
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .slice(0, LABEL_LENGTH);
}

/** Newest first, each with the count that `skep undo` needs to take it back. */
export function listHistory(directory: string): Promise<string> {
  return report(directory, async (workspace) => {
    const steps = (await localHistory(workspace).list()).steps.toReversed();
    if (steps.length === 0) return ['The history is empty'];
    let count = 0;
    return steps.map((step) => {
      const mark = step.undone ? 'undone' : String(++count);
      return `${mark.padStart(6)}  ${new Date(step.time).toLocaleString('sv')}  ${labelOf(step)}`;
    });
  });
}

export function travel(direction: 'undo' | 'redo', count: number, directory: string): Promise<string> {
  return report(directory, async (workspace) => {
    const history = localHistory(workspace);
    const { steps } = await history.list();
    const line =
      direction === 'undo'
        ? steps.filter(({ undone }) => !undone).reverse()
        : steps.filter(({ undone }) => undone);
    if (line.length === 0) throw new HiveError(`There is nothing to ${direction}`);
    if (line.length < count)
      throw new HiveError(`The history has only ${counted(line.length, 'step')} to ${direction}`);
    const chosen = line.slice(0, count);
    await history[direction](chosen.map(({ id }) => id));
    return chosen.map((step) => `${direction === 'undo' ? 'Undone' : 'Done again'}: ${labelOf(step)}`);
  });
}

export function manageSpace(flags: SpaceFlags): Promise<string> {
  return report(flags.workspace, async (workspace) => {
    const history = localHistory(workspace);
    if (flags.emptyTrash) await emptyEveryTrash(workspace);
    if (flags.deleteCheckpoints)
      for (const { name } of (await history.list()).checkpoints) await history.deleteCheckpoint(name);
    if (flags.clearHistory) await history.clear();
    const usage = usageOf(workspace.repository.view());
    const row = (size: number, name: string): string =>
      `${size.toLocaleString('en-US').padStart(15)}  ${name}`;
    return [
      `${'Bytes'.padStart(15)}  Kind`,
      row(usage.hdfs + usage.localDisk, 'files and tables'),
      row(usage.trash, 'trash (--empty-trash)'),
      row(usage.history, 'undo history (--clear-history)'),
      row(usage.checkpoints, 'checkpoints (--delete-checkpoints)'),
    ];
  });
}

async function emptyEveryTrash(workspace: Workspace): Promise<void> {
  const session = await workspace.openSession();
  await workspace.repository.transact((transaction) => {
    const hdfs = session.hdfs(transaction);
    const homes = hdfs.stat('/user') ? hdfs.list('/user') : [];
    for (const { name: user } of homes) emptyTrash(hdfs.with({ user }));
  }, newAction('Empty the trash'));
}
