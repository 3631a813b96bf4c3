import { parentPort } from 'node:worker_threads';
import { serveJobs } from '../engine/running.ts';
import { NODE_THREADS } from './threads.ts';

parentPort!.on(
  'message',
  serveJobs((message) => parentPort!.postMessage(message), NODE_THREADS),
);
