import { HiveError } from '../types/error.ts';
import type { TemporaryBlocks } from './temporary-blocks.ts';

/** Immutable bytes. A Blob is kept as it is, so that a dropped file need not pass through memory. */
export type BlockData = Uint8Array | Blob;

export interface RecordAddress {
  readonly collection: string;
  readonly key: string;
}

export interface Entry {
  /** Anything that survives a structured clone. It is never changed in place. */
  readonly value: unknown;
  /** The blocks that this record keeps alive. */
  readonly blocks?: readonly string[];
  /** A deletion on a full disk may go ahead without writing this. */
  readonly dispensable?: true;
}

/** A record's new state; without an entry, the record is gone. */
export interface Write extends RecordAddress {
  readonly entry?: Entry;
}

export interface StoredWrite extends Write {
  /** The commit that wrote it. */
  readonly revision: number;
}

/** What brings a reader up to `revision`. */
export interface Update {
  readonly revision: number;
  readonly writes: readonly StoredWrite[];
  /** The writes are all the records there are, rather than those that changed. */
  readonly complete: boolean;
}

/** A small block that is stored by its commit, which saves a wait for the disk. */
export interface InlineBlock {
  readonly id: string;
  readonly bytes: Uint8Array;
}

export interface CommitRequest {
  /** The revision against which the transaction's reads were checked. */
  readonly base: number;
  readonly writes: readonly Write[];
  /** Staged blocks that records now refer to. */
  readonly adopted: readonly string[];
  /** A block that records now refer to, and that was never staged. Only for a store that `takesInlineBlocks`. */
  readonly inline?: InlineBlock;
  /** Blocks that no record refers to any more. */
  readonly released: readonly string[];
}

/** `behind`: somebody else has committed since `base`. `blocks-lost`: an adopted block is no longer staged. */
export type CommitOutcome = 'committed' | 'behind' | 'blocks-lost';

/** Where records and blocks are kept. Several workspaces, as in several tabs, may share one. */
export interface Store {
  readonly temporary: TemporaryBlocks;
  readonly takesInlineBlocks?: boolean;
  /** An empty store is at revision 0, and each commit adds one. */
  changesSince(revision: number): Promise<Update>;
  /** Applies all of the request as revision `base + 1`, or none of it. */
  commit(request: CommitRequest): Promise<CommitOutcome>;
  /** Keeps blocks for a commit to adopt. */
  stageBlocks(blocks: ReadonlyMap<string, BlockData>): Promise<void>;
  /** Deletes those of these blocks that no commit has adopted. */
  discardBlocks(ids: readonly string[]): Promise<void>;
  readBlock(id: string): Promise<BlockData | undefined>;
  /** Every adopted block, for a consistency check. */
  listBlocks(): Promise<readonly string[]>;
  /** Asks the others to hold their commits back for a moment. Returns the way to let them go on. */
  claimCommitPriority?(): () => void;
  /** Calls the listener when there may be commits by others. Returns the way to stop. */
  watch(listener: () => void): () => void;
  close(): void;
}

/** What a transaction read has changed since. It had no effect, and may be run again. */
export class ConflictError extends HiveError {
  constructor() {
    super('FAILED: Execution Error, the data changed while this was running', {
      explanation:
        'Another statement or tab changed the same files or tables. Nothing was written: try again.',
    });
  }
}

/** A write found no room, and had no effect. */
export class DiskFullError extends HiveError {
  constructor(
    explanation = 'The storage that Skep may use is full, and nothing was changed. Empty the trash or delete files permanently, then try again. SETTINGS shows what uses the space.',
  ) {
    super('No space left on device', { explanation });
  }
}
