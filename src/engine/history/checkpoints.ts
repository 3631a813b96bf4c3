import { collection } from '../storage/collection.ts';
import type { Write } from '../storage/store.ts';
import type { Transaction } from '../storage/transaction.ts';
import { HiveError } from '../types/error.ts';
import { blocksOf, readState, replaceState } from './state.ts';

const MAX_CHECKPOINTS = 20;
const MAX_NAME_LENGTH = 100;

/** All files and tables at one moment. It shares their blocks, and stays until it is deleted. */
export interface Checkpoint {
  readonly name: string;
  readonly time: number;
  readonly records: readonly Write[];
}

export const CHECKPOINTS = collection<Checkpoint>('checkpoints');

export function createCheckpoint(transaction: Transaction, name: string, time: number): void {
  if (name.trim() === '' || name.length > MAX_NAME_LENGTH)
    throw new HiveError(`A checkpoint's name has 1 to ${MAX_NAME_LENGTH} characters`);
  const names = transaction.keys(CHECKPOINTS);
  if (names.includes(name)) throw new HiveError(`There is already a checkpoint named ${name}`);
  if (names.length >= MAX_CHECKPOINTS) {
    throw new HiveError(`A workspace has at most ${MAX_CHECKPOINTS} checkpoints`, {
      explanation: 'Delete one that you no longer need.',
    });
  }
  const records = readState(transaction);
  transaction.put(CHECKPOINTS, name, { name, time, records }, blocksOf(records));
}

export function restoreCheckpoint(transaction: Transaction, name: string): void {
  const checkpoint = transaction.get(CHECKPOINTS, name);
  if (!checkpoint) throw new HiveError(`There is no checkpoint named ${name}`);
  replaceState(transaction, checkpoint.records);
}

/** Adds a checkpoint from a backup, even past the limit on their number. It replaces none, and is not added twice. */
export function addCheckpoint(transaction: Transaction, checkpoint: Checkpoint): void {
  const { name, time, records } = checkpoint;
  const present = transaction.get(CHECKPOINTS, name);
  if (!present) transaction.put(CHECKPOINTS, name, checkpoint, blocksOf(records));
  else if (present.time !== time) addCheckpoint(transaction, { ...checkpoint, name: `${name} (restored)` });
}
