import type { Workspace } from '../../engine/running.ts';
import {
  CHECKPOINTS,
  createCheckpoint,
  forgetSteps,
  newAction,
  redo,
  restoreCheckpoint,
  stepsIn,
  undo,
} from '../../engine/store.ts';
import type { History } from '../history.ts';

export function localHistory({ repository, host }: Workspace): History {
  return {
    async list() {
      const view = repository.view();
      return {
        steps: stepsIn(view).flatMap(({ id, label, time, undone }) =>
          label === undefined ? [] : { id, label, time, undone },
        ),
        checkpoints: view
          .values(CHECKPOINTS)
          .map(({ name, time }) => ({ name, time }))
          .sort((first, second) => first.time - second.time),
      };
    },
    undo: (steps) => repository.transact((transaction) => undo(transaction, steps)),
    redo: (steps) => repository.transact((transaction) => redo(transaction, steps)),
    clear: () => repository.transact(forgetSteps),
    createCheckpoint: (name) =>
      repository.transact((transaction) => createCheckpoint(transaction, name, Math.floor(host.clock()))),
    async restoreCheckpoint(name) {
      const action = newAction(`Go back to checkpoint ${name}`);
      await repository.transact((transaction) => restoreCheckpoint(transaction, name), action);
      return action.id;
    },
    deleteCheckpoint: (name) => repository.transact((transaction) => transaction.delete(CHECKPOINTS, name)),
  };
}
