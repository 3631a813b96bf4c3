import { setImmediate } from 'node:timers/promises';
import { type Host, WorkerPool } from '../engine/running.ts';
import { runTransformScript } from '../shell/transform-runner.ts';
import { NODE_THREADS } from './threads.ts';

/** What the engine needs of Node. */
export const NODE_HOST = {
  clock: () => performance.timeOrigin + performance.now(),
  yieldToHost: () => setImmediate(),
  pool: new WorkerPool(NODE_THREADS),
  runScript: runTransformScript,
} satisfies Partial<Host>;
