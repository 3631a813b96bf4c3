import { create } from 'zustand';
import type { LocalConnection } from '../../../connection/connection.ts';
import type { StepSummary, Timeline } from '../../../connection/history.ts';
import { countOf } from '../../../ui/format.ts';
import { notify, notifyFailure } from '../../../ui/notifications.ts';
import { oneLine } from '../one-line.ts';
import { mainSessionOf } from '../session.ts';
import { useLive } from '../use-live.ts';

const NAME_LENGTH = 80;

/** The steps, newest first, that the user is being asked whether to take back. */
export const useUndoQuestion = create<{ steps?: readonly StepSummary[] }>(() => ({}));

function readTimeline({ history }: LocalConnection): Promise<Timeline> {
  return history.list();
}

export function useTimeline(): Timeline | undefined {
  return useLive(readTimeline, 'history').value;
}

/** Takes back a step, by default the last. If others came after it, they must go too, so it asks first. */
export async function requestUndo(connection: LocalConnection, id?: string): Promise<void> {
  try {
    const done = (await connection.history.list()).steps.filter(({ undone }) => !undone).reverse();
    const steps = done.slice(0, done.findIndex((step) => step.id === (id ?? step.id)) + 1);
    if (steps.length === 0) notify({ tone: 'note', title: 'There is nothing to undo' });
    else if (steps.length === 1) await undoSteps(connection, steps);
    else useUndoQuestion.setState({ steps });
  } catch (error) {
    notifyFailure('Undo failed', error);
  }
}

export async function undoSteps(connection: LocalConnection, steps: readonly StepSummary[]): Promise<void> {
  await connection.history.undo(steps.map(({ id }) => id));
  await leaveMissingDatabase(connection);
  const action = { label: 'Redo', perform: () => void redoSteps(connection, steps) };
  notify({ tone: 'success', title: 'Undone', detail: nameOf(steps), action });
}

export async function redoSteps(connection: LocalConnection, steps: readonly StepSummary[]): Promise<void> {
  try {
    await connection.history.redo(steps.map(({ id }) => id));
    await leaveMissingDatabase(connection);
    notify({ tone: 'success', title: 'Done again', detail: nameOf(steps) });
  } catch (error) {
    notifyFailure('Redo failed', error);
  }
}

/** Going back in time may take away the database in sight. A worksheet stays in its own, and says that it is missing. */
export function leaveMissingDatabase(connection: LocalConnection): Promise<void> {
  return mainSessionOf(connection).refresh();
}

function nameOf(steps: readonly StepSummary[]): string {
  return steps.length === 1 ? oneLine(steps[0]!.label).slice(0, NAME_LENGTH) : countOf(steps.length, 'step');
}
