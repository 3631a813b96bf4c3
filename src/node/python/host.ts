import { readdir, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { MessageChannel, Worker } from 'node:worker_threads';
import {
  failureMessage,
  OWN_FILES,
  type PythonHost,
  type RuntimeFile,
  type ThreadMessage,
} from '../../shell/python/protocol.ts';

interface ReadRequest {
  readonly source: number;
  readonly offset: number;
  readonly size: number;
}

const IS_BUILT = !import.meta.url.endsWith('.ts');

function beside(path: string): string {
  return fileURLToPath(new URL(path, import.meta.url));
}

/** The package holds Python once, among the site's assets, where a name has a hash before its extension. */
async function locate(name: RuntimeFile): Promise<string> {
  if (!IS_BUILT) {
    return OWN_FILES.some((own) => own === name)
      ? beside(`../../shell/python/runtime/${name}`)
      : createRequire(import.meta.url).resolve(`pyodide/${name}`);
  }
  const assets = beside('../../site/assets');
  const files = await readdir(assets);
  return join(assets, files.find((file) => file.replace(/-[\w-]{8}(?=\.\w+$)/, '') === name) ?? name);
}

export const pythonHost: PythonHost = {
  readRuntimeFile: async (name) => new Blob([await readFile(await locate(name))]),

  async startThread({ job, scripts, sources }, onMessage) {
    const { port1, port2: replies } = new MessageChannel();
    const hasReply = new Int32Array(new SharedArrayBuffer(4));
    const worker = new Worker(beside(IS_BUILT ? '../python-worker.js' : 'python-worker.js'), {
      workerData: { job, scripts, replies, hasReply },
      transferList: [replies],
      env: {},
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: 512 },
    });
    const fail = ({ message }: Error): void => onMessage(failureMessage(message));
    async function reply({ source, offset, size }: ReadRequest): Promise<void> {
      const bytes = await (await sources[source]!()).slice(offset, offset + size).arrayBuffer();
      port1.postMessage(bytes, [bytes]);
      Atomics.store(hasReply, 0, 1);
      Atomics.notify(hasReply, 0);
    }
    worker.on('message', (message: ThreadMessage | ReadRequest) =>
      'report' in message ? onMessage(message) : void reply(message).catch(fail),
    );
    worker.on('error', fail);
    return () => {
      port1.close();
      void worker.terminate();
    };
  },
};
