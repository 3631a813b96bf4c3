import type { Holdings } from '../spill/space.ts';
import type { Threads } from './threads.ts';
import { Worker } from './worker.ts';

/** Past this, the share of a query that stays on the engine's thread leaves little to gain. */
const MOST_WORKERS_BY_DEFAULT = 8;
/** After so many workers in a row have died unstarted, the host is taken to be unable to start one. */
const MOST_FAILED_STARTS = 3;
/** The work that makes each new worker worth having. */
const START_MILLISECONDS = 25;
/** The shortest job that gains from a worker which is running, and from one that has yet to start. */
const LEAST_MILLISECONDS = { running: 5, starting: 0 };
/** The host compiles, collects garbage and reads files on a second core, so without a third a job must be longer. */
const LEAST_MILLISECONDS_ON_TWO_CORES = { running: 100, starting: 500 };

/** The workers beside the engine's thread. None is started until there is work for it. Workspaces may share a pool. */
export class WorkerPool {
  readonly threads: Threads;
  /** How many threads a statement uses unless told otherwise, the engine's own included. */
  readonly defaultSize: number;
  readonly #least: typeof LEAST_MILLISECONDS;
  #workers: Worker[] = [];
  #failedStarts = 0;

  constructor(threads: Threads) {
    this.threads = threads;
    this.defaultSize = Math.min(threads.cores, MOST_WORKERS_BY_DEFAULT);
    this.#least = threads.cores > 2 ? LEAST_MILLISECONDS : LEAST_MILLISECONDS_ON_TWO_CORES;
  }

  isWorthUsing(milliseconds: number): boolean {
    return milliseconds >= this.#least.running;
  }

  /** How many workers, out of `most`, a job of that length is worth. */
  worthStarting(milliseconds: number, most: number): number {
    return Math.min(most, Math.floor(milliseconds / START_MILLISECONDS));
  }

  /** Whether a job of that length gains from workers that have yet to start. */
  startsInTime(milliseconds: number): boolean {
    return milliseconds >= this.#least.starting;
  }

  /** Up to `most` workers. If fewer than `least` are running, more are started, and nobody waits for them. */
  take(least: number, most: number): readonly Worker[] {
    for (const { isDead, hasStarted } of this.#workers)
      if (isDead) this.#failedStarts = hasStarted ? 0 : this.#failedStarts + 1;
    this.#workers = this.#workers.filter(({ isDead }) => !isDead);
    while (this.#workers.length < least && this.#failedStarts < MOST_FAILED_STARTS) {
      try {
        this.#workers.push(new Worker(this.threads));
      } catch {
        // A policy may forbid threads. The engine's own then does all the work.
        this.#failedStarts++;
      }
    }
    return this.#workers.slice(0, most);
  }
}

/** The workers that one statement may use. */
export interface Workers {
  readonly pool: WorkerPool;
  /** How many threads, the engine's own included. More than 1. */
  readonly count: number;
  /** For tests: workers get their turn at every morsel however small the work, and are waited for. */
  readonly isForced: boolean;
  readonly memoryBudget: number;
  /** The statement's. */
  readonly holdings: () => Holdings;
  /** How many morsels workers have done. */
  readonly tally: { dealt: number };
  readonly checkpoint: () => Promise<void>;
}
