import type { WorkerPool } from '../execution/parallel/pool.ts';
import type { Volume } from '../hdfs/volume.ts';
import type { Transaction } from '../storage/transaction.ts';

/** What a command of TRANSFORM has around it. */
export interface ScriptTask {
  /** What ADD FILE has named, by file name. It is all that the command can see. */
  readonly files: ReadonlyMap<string, () => Promise<Uint8Array>>;
  /** Throws once the user has pressed Stop. */
  readonly checkpoint: () => Promise<void>;
}

/** Runs a command line with the given input, and gives what it prints. It rejects if the command fails. */
export type ScriptRunner = (
  command: string,
  input: AsyncIterable<Uint8Array>,
  task: ScriptTask,
) => AsyncIterable<Uint8Array>;

/** What the engine needs of the program around it. */
export interface Host {
  /** Milliseconds since 1970; fractions make timings finer. */
  readonly clock: () => number;
  /** The zone of a session that sets none. */
  readonly timeZone: string;
  /** From 0 up to 1. */
  readonly random: () => number;
  /** Resolves once the host has had a turn to take in messages, such as Stop. */
  readonly yieldToHost: () => Promise<void>;
  /** Resolves after a short while. A host that hands it in has tables decoded whenever no statement comes that long. */
  readonly pause?: () => Promise<void>;
  /** The bytes that one statement may hold before it spills. Decoded columns are cached in as many again. */
  readonly memoryBudget: number;
  /** The most rows in a batch. */
  readonly batchSize: number;
  /** Without one, the engine's thread does all the work. */
  readonly pool?: WorkerPool;
  /** How many threads a statement may use, the engine's own included. By default, one for each core. */
  readonly workers?: number;
  /** For tests: morsels have so many rows, and workers get their turn at each however small the work. */
  readonly forcedMorselRows?: number;
  /** Off only in tests, which must get the same answers without the optimiser. */
  readonly optimize: boolean;
  /** Every plan is taken to give no rows. The editor's checker tries a script's statements so. */
  readonly dryRun?: boolean;
  /** Queries read only this many rows of each table. Fixes are tried so. */
  readonly sampleRows?: number;
  /** Each run keeps a few rows of its shuffles, to be drawn. */
  readonly picturesShuffles?: boolean;
  /** Stands in for the simulated local disk. */
  readonly localDisk?: (transaction: Transaction) => Volume;
  /** Called before each call of a function in JavaScript. It throws if that may not run now. */
  readonly checkCodeAllowed?: () => void;
  /** Runs the commands of TRANSFORM. */
  readonly runScript?: ScriptRunner;
}
