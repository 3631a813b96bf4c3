import { startDuckDb } from './duckdb.ts';
import type { Engine } from './engine.ts';
import { OPTIONS } from './options.ts';
import { startSkep } from './skep.ts';

const RIVALS = {
  duckdb: () => startDuckDb(1),
  'duckdb-threads': () => startDuckDb(OPTIONS.workers ?? navigator.hardwareConcurrency),
  'one-worker': () => startSkep(1),
};

/**
 * What starts Skep, and what starts its rival. Unless a number of workers was chosen, Skep has `usualWorkers` against
 * DuckDB's one thread, and otherwise one for each core.
 */
export function contenders(usualWorkers?: number): (() => Promise<Engine>)[] {
  const { against, workers = against === 'duckdb' ? usualWorkers : undefined } = OPTIONS;
  return [() => startSkep(workers), RIVALS[against]];
}
