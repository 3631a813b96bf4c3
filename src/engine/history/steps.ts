import { collection } from '../storage/collection.ts';
import type { Action, Journal } from '../storage/journal.ts';
import type { Change, Snapshot } from '../storage/snapshot.ts';
import type { Write } from '../storage/store.ts';
import type { Transaction } from '../storage/transaction.ts';
import { uniqueId } from '../storage/unique-id.ts';
import { blocksOf, bytesHeld, isState } from './state.ts';

/** History keeps the newest steps that fit all of these, and always the last one. */
export const MAX_STEPS = 100;
const MAX_BYTES = 500e6;
const MAX_RECORDS = 200_000;

/** One commit's changes to files and tables. Steps form one line, which all tabs share. */
export interface Step {
  readonly id: string;
  /** Its place in the line. */
  readonly number: number;
  /** Housekeeping has none. It is taken back along with the step before it. */
  readonly label?: string;
  readonly time: number;
  readonly undone: boolean;
  /** Writing these takes the step back or, once it is undone, does it again. */
  readonly reversal: readonly Write[];
  /** About how much file data the reversal keeps alive. */
  readonly bytes: number;
}

export const STEPS = collection<Step>('history');

/** Oldest first. Those that are undone come last. */
export function stepsIn(transaction: Transaction): Step[] {
  return transaction.values(STEPS).sort(byNumber);
}

export function hasStep(snapshot: Snapshot, id: string): boolean {
  return snapshot.get(STEPS.id, id) !== undefined;
}

/** The record of a step that has just made `changes`. */
export function stepRecord(step: Omit<Step, 'reversal' | 'bytes'>, changes: readonly Change[]): Write {
  const reversal = changes.map(({ collection, key, before }) => ({ collection, key, entry: before }));
  const stillInUse = new Set(changes.flatMap(({ after }) => after?.blocks ?? []));
  const value: Step = { ...step, reversal, bytes: bytesHeld(reversal, stillInUse) };
  return { collection: STEPS.id, key: step.id, entry: { value, blocks: blocksOf(reversal) } };
}

/** Makes a step of every commit that changes files or tables, since undo is right only if the line has no gaps. */
export function undoJournal(clock: () => number): Journal {
  return {
    record(snapshot: Snapshot, changes: readonly Change[], action?: Action): Write[] {
      const made = changes.filter(
        (change) => isState(change) || action?.alsoUndoes?.includes(change.collection),
      );
      const isUndo = changes.some((change) => change.collection === STEPS.id);
      if (made.length === 0 || isUndo) return [];
      const steps = storedSteps(snapshot);
      const done = steps.filter(({ undone }) => !undone);
      if (!action && done.length === 0) return steps.map(deletion);
      const number = (done.at(-1)?.number ?? 0) + 1;
      const time = Math.floor(clock());
      const record = stepRecord(
        { id: action?.id ?? uniqueId(), label: action?.label, number, time, undone: false },
        made,
      );
      const kept = new Set(newestThatFit([...done, record.entry!.value as Step]));
      return [record, ...steps.filter((step) => !kept.has(step)).map(deletion)];
    },

    evictions(snapshot: Snapshot, bytes: number): Write[] {
      const steps = storedSteps(snapshot);
      if (bytes === Infinity) return steps.map(deletion);
      // The history must have no gaps, so steps are dropped only from its two ends.
      const order = [
        ...steps.filter(({ undone }) => !undone),
        ...steps.filter(({ undone }) => undone).reverse(),
      ];
      let freed = 0;
      const enough = order.findIndex((step) => (freed += step.bytes) >= bytes);
      const last = enough < 0 ? order.findLastIndex((step) => step.bytes > 0) : enough;
      return order.slice(0, last + 1).map(deletion);
    },
  };
}

function newestThatFit(steps: readonly Step[]): readonly Step[] {
  const recent = steps.slice(-MAX_STEPS);
  let bytes = 0;
  let records = 0;
  const overflow = recent.findLastIndex((step) => {
    bytes += step.bytes;
    records += step.reversal.length;
    return bytes > MAX_BYTES || records > MAX_RECORDS;
  });
  return recent.slice(Math.min(overflow + 1, recent.length - 1));
}

function storedSteps(snapshot: Snapshot): Step[] {
  const steps: Step[] = [];
  snapshot.forEachIn(STEPS.id, (_, { value }) => steps.push(value as Step));
  return steps.sort(byNumber);
}

function byNumber(first: Step, second: Step): number {
  return first.number - second.number;
}

function deletion({ id }: Step): Write {
  return { collection: STEPS.id, key: id };
}
