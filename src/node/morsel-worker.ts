import { parentPort } from 'node:worker_threads';
import { serveJobs } from '../engine/running.ts';
import { NODE_THREADS } from './threads.ts';

parentPort!.on(
  'message',
  serveJobs((message, transfer) => parentPort!.postMessage(message, transfer), NODE_THREADS),
);
