import { create } from 'zustand';
import type { ByteProgress } from '../../connection/files.ts';
import type { Watch } from '../../connection/watch.ts';
import { notify, notifyFailure } from '../../ui/notifications.ts';
import { warnBeforeLeaving } from './leave-warning.ts';

interface Task {
  readonly id: number;
  readonly title: string;
  readonly progress?: ByteProgress;
  readonly cancel: () => void;
}

/** Long work goes on while the user is in another folder or view. */
export const useTasks = create<readonly Task[]>(() => []);

warnBeforeLeaving(() => useTasks.getState().length > 0);

let lastId = 0;

/** Shows the work in the tray while it runs, and tells of its failure. */
export async function runTask(
  title: string,
  work: (watch: Watch<ByteProgress>) => Promise<void>,
): Promise<void> {
  const id = ++lastId;
  const stop = new AbortController();
  const change = (update: (tasks: readonly Task[]) => readonly Task[]): void =>
    useTasks.setState(update, true);
  change((tasks) => [...tasks, { id, title, cancel: () => stop.abort() }]);
  try {
    await work({
      signal: stop.signal,
      onProgress: (progress) =>
        change((tasks) => tasks.map((task) => (task.id === id ? { ...task, progress } : task))),
    });
  } catch (error) {
    if (stop.signal.aborted)
      notify({ tone: 'note', title: `${title} was cancelled`, detail: 'Nothing was changed.' });
    else notifyFailure(`${title} failed`, error);
  }
  change((tasks) => tasks.filter((task) => task.id !== id));
}
