import { parentPort } from 'node:worker_threads';
import { serveJobs } from '../../labs/grading/serve-jobs.ts';

parentPort!.on(
  'message',
  serveJobs((report) => parentPort!.postMessage(report)),
);
