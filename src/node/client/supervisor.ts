import { buffer } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { MessageChannel, Worker } from 'node:worker_threads';
import { type Endpoint, expose, wrap } from 'comlink';
import { INTERRUPTED_EXIT_CODE } from '../../shell/console.ts';
import { print } from '../standard-output.ts';
import { LineEditor } from './line-editor.ts';
import type { ClientControl, ClientJob, Streams } from './protocol.ts';

/** A statement lets messages in many times a second, unless it is stuck in one value. */
const PATIENCE_MILLISECONDS = 1000;

/**
 * Runs `hive` or `beeline` in a thread of its own, and gives the exit code. This thread keeps the standard streams,
 * so that Ctrl-C is heard even during a runaway regular expression.
 */
export async function superviseClient(request: Pick<ClientJob, 'name' | 'args' | 'flags'>): Promise<number> {
  const [streams, control] = [new MessageChannel(), new MessageChannel()];
  const job: ClientJob = { ...request, streams: streams.port2, control: control.port2 };
  // The build puts this code in dist/node/assets, and the worker's in dist/node.
  const worker = new Worker(new URL(import.meta.resolve('../client-worker.js')), {
    workerData: job,
    transferList: [job.streams, job.control],
  });
  const client = wrap<ClientControl>(control.port1 as unknown as Endpoint);
  const editor = new LineEditor({ interrupt, complete: (line) => client.complete(line) });
  let isAwaitingAnswer = false;

  function report(message: string): void {
    process.stderr.write(`${message}\n`);
  }

  /** By the signal itself, since `process.exit` would wait for a read from a pipe. */
  function endAtOnce(): void {
    editor.close();
    process.off('SIGINT', interrupt).kill(process.pid, 'SIGINT');
  }

  function interrupt(): void {
    if (isAwaitingAnswer) return endAtOnce();
    isAwaitingAnswer = true;
    void client.interrupt().then((wasRunning) => (wasRunning ? (isAwaitingAnswer = false) : endAtOnce()));
    void setTimeout(PATIENCE_MILLISECONDS, undefined, { ref: false }).then(() => {
      if (!isAwaitingAnswer) return;
      // At a prompt, ending would also cost the session, and without --workspace the tables.
      if (editor.isOpen) return report('The statement does not answer. Press Ctrl-C again to end skep.');
      report('skep: the statement did not answer Ctrl-C, so it was ended');
      process.exit(INTERRUPTED_EXIT_CODE);
    });
  }

  process.on('SIGINT', interrupt);
  try {
    return await new Promise<number>((finish, fail) => {
      worker.on('error', fail);
      const served: Streams = {
        print,
        report,
        readLine: (prompt) => editor.readLine(prompt),
        readInput: async () => new Uint8Array(await buffer(process.stdin)),
        finish,
      };
      expose(served, streams.port1 as unknown as Endpoint);
    });
  } finally {
    process.off('SIGINT', interrupt);
    editor.close();
    await worker.terminate();
  }
}
