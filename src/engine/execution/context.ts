import type { Batch } from '../columns/batch.ts';
import type { Plan, Scan, Transform } from '../plan/plan.ts';
import type { Workers } from './parallel/pool.ts';
import type { Holdings } from './spill/space.ts';

/** A stream of batches, none of them empty, with the columns of `columnsOf(plan)`. */
export type Batches = AsyncIterable<Batch>;

/** Yields to the event loop if a time slice has passed, and throws if the user has pressed Stop. */
export type Checkpoint = () => Promise<void>;

/** What an operator did in one run. */
export interface OperatorProfile {
  /** The rows that the operator passed on. */
  rows: number;
  /** The rows that it made and a key filter then dropped. */
  droppedEarly: number;
  /** The operator's time, including that of its inputs. */
  milliseconds: number;
  /** False if the consumer stopped reading before the operator's last row. */
  isFinished: boolean;
  /** The start of its output, from which examples are drawn. */
  firstRows?: Batch[];
}

/** All that a running plan may ask of the statement around it. */
export interface ExecutionContext {
  /** The most rows in a batch. */
  readonly batchSize: number;
  /** The statement's memory budget and temporary blocks. */
  readonly holdings: Holdings;
  /** How many reducers a shuffle has. */
  readonly reducers: number;
  readonly clock: () => number;
  readonly checkpoint: Checkpoint;
  /** Reads a table, in batches of any size. */
  scan(scan: Scan): Batches;
  /** Pipes batches of `transform.args` through its command, giving batches of any size. */
  transform(transform: Transform, input: Batches): Batches;
  /** A shuffle whose order reaches the result calls this before each reducer's rows, even if there are none. */
  startReducer(index: number): void;
  /** Sees each batch that an operator puts out, before the next operator does. */
  readonly watch?: (plan: Plan, batch: Batch) => void;
  /** Sees the pairs of rows that a join's condition has just been tested on. They are valid only during the call. */
  readonly watchPairs?: (join: Plan, pairs: Batch) => void;
  /** Whether `watch` or `watchPairs` would do anything with the operator's rows now. `isWide`: some are 64-bit integers. */
  readonly needsRows?: (plan: Plan, isWide: boolean) => boolean;
  /** Absent if the engine's thread works alone. */
  readonly workers?: Workers;
  /** Only tests choose the size of morsels. */
  readonly morselRows?: number;
  /** Whether a LIMIT may stop a scan before its end. */
  readonly mayStopEarly?: (scan: Scan) => boolean;
  readonly estimateRows?: (scan: Scan) => number;
  /** Filled for each operator as it runs. */
  readonly profile: Map<Plan, OperatorProfile>;
}
