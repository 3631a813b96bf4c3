import { setImmediate } from 'node:timers/promises';
import type { Host } from '../engine/running.ts';
import { runTransformScript } from '../shell/transform-runner.ts';

/** What the engine needs of Node. */
export const NODE_HOST = {
  clock: () => performance.timeOrigin + performance.now(),
  yieldToHost: () => setImmediate(),
  runScript: runTransformScript,
} satisfies Partial<Host>;
