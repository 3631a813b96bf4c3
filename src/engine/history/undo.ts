import type { Transaction } from '../storage/transaction.ts';
import { HiveError } from '../types/error.ts';
import { type Step, STEPS, stepRecord, stepsIn } from './steps.ts';

/** Takes back the last steps. `ids` names them all, so that nobody takes back a step that they have not seen. */
export function undo(transaction: Transaction, ids: readonly string[]): void {
  const done = stepsIn(transaction).filter(({ undone }) => !undone);
  for (const step of leading(done.reverse(), ids)) reverse(transaction, step);
}

/** Does the first of the undone steps again. */
export function redo(transaction: Transaction, ids: readonly string[]): void {
  const undone = stepsIn(transaction).filter((step) => step.undone);
  for (const step of leading(undone, ids)) reverse(transaction, step);
}

export function forgetSteps(transaction: Transaction): void {
  for (const id of transaction.keys(STEPS)) transaction.delete(STEPS, id);
}

/** The steps of `line` up to the last of `ids`. Throws if they include a user's step that is not among `ids`. */
function leading(line: readonly Step[], ids: readonly string[]): Step[] {
  const steps = line.slice(0, line.findLastIndex(({ id }) => ids.includes(id)) + 1);
  const named = steps.filter(({ label }) => label !== undefined);
  if (named.length === ids.length && named.every(({ id }) => ids.includes(id))) return steps;
  throw new HiveError('The history has changed meanwhile', {
    explanation:
      'Another statement or tab came in between, so nothing was changed. Look at the history again.',
  });
}

function reverse(transaction: Transaction, step: Step): void {
  const changes = transaction.snapshot.changesFrom(step.reversal);
  for (const write of step.reversal) transaction.write(write);
  transaction.write(stepRecord({ ...step, undone: !step.undone }, changes));
}
