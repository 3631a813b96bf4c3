import './polyfills.ts';
import { serveJobs } from '../engine/running.ts';
import { yieldToHost } from './yield-to-host.ts';

const take = serveJobs((message) => postMessage(message), {
  clock: () => performance.now(),
  yieldToHost,
});
addEventListener('message', ({ data }) => take(data));
