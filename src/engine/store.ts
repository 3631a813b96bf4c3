// Records, blocks and the commit, and the history of commits that gives undo.
export {
  addCheckpoint,
  type Checkpoint,
  CHECKPOINTS,
  createCheckpoint,
  restoreCheckpoint,
} from './history/checkpoints.ts';
export { blocksOf, bytesHeld, readState, replaceState } from './history/state.ts';
export { MAX_STEPS, STEPS, stepsIn } from './history/steps.ts';
export { forgetSteps, redo, undo } from './history/undo.ts';
export { BlockCache } from './storage/block-cache.ts';
export { bytesOf, joinData, sizeOf } from './storage/block-data.ts';
export { collection, type Collection, collectionPath } from './storage/collection.ts';
export { type Action, newAction } from './storage/journal.ts';
export { MemoryStore } from './storage/memory-store.ts';
export { Repository } from './storage/repository.ts';
export { type Change, Snapshot } from './storage/snapshot.ts';
export { type Extent, SHARED_BLOCK_BYTES, Staging } from './storage/staging.ts';
export {
  type BlockData,
  type CommitOutcome,
  type CommitRequest,
  DiskFullError,
  type RecordAddress,
  type Store,
  type StoredWrite,
  type Update,
  type Write,
} from './storage/store.ts';
export { type TemporaryBlocks, TemporaryMemory } from './storage/temporary-blocks.ts';
export { type Participant, Transaction } from './storage/transaction.ts';
export { uniqueId } from './storage/unique-id.ts';
