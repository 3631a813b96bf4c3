import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { Threads } from '../engine/running.ts';

export const NODE_THREADS: Threads = {
  // Run from its sources, as by the unit tests, the engine has no worker to start.
  cores: import.meta.url.endsWith('.ts') ? 1 : availableParallelism(),
  sharesMemory: true,
  clock: () => performance.now(),
  yieldToHost: () => setImmediate(),
  setTimer(callback, milliseconds, isBackground) {
    const timer = setTimeout(callback, milliseconds);
    if (isBackground) timer.unref();
    return () => clearTimeout(timer);
  },
  start({ onMessage, onDeath }) {
    // The build puts this code in dist/node/assets, and the worker's in dist/node.
    const worker = new Worker(new URL(import.meta.resolve('../morsel-worker.js')), { execArgv: [] });
    worker.on('message', onMessage).on('messageerror', onDeath).on('error', onDeath).on('exit', onDeath);
    worker.unref();
    return {
      post: (message) => worker.postMessage(message),
      end: () => void worker.terminate(),
    };
  },
};
