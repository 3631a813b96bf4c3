import { workerData } from 'node:worker_threads';
import { type Endpoint, expose, wrap } from 'comlink';
import { type Console, INTERRUPTED, Interrupts, type Prompt } from '../../shell/console.ts';
import { complaintOf } from '../system-errors.ts';
import type { ClientControl, ClientJob, Streams } from './protocol.ts';
import { runClient } from './run-client.ts';

const job = workerData as ClientJob;
const streams = wrap<Streams>(job.streams as unknown as Endpoint);
const interrupts = new Interrupts();
let completer: Prompt['complete'];

const console: Console = {
  print: (text) => streams.print(text),
  report: (message) => void streams.report(message),
  async readLine({ complete, ...prompt }) {
    completer = complete;
    const line = await streams.readLine(prompt);
    return line === null ? INTERRUPTED : line;
  },
  interruptible: (work) => interrupts.during(work),
};

expose(
  {
    interrupt: () => interrupts.interrupt(),
    complete: async (beforeCursor) => completer?.(beforeCursor),
  } satisfies ClientControl,
  job.control as unknown as Endpoint,
);

void runClient(job, console, () => streams.readInput())
  .catch((error: unknown) => {
    console.report(complaintOf(error), 'error');
    return 1;
  })
  .then((exitCode) => streams.finish(exitCode));
