import { pythonHost } from '#python-host';
import { fail } from '../system/failure.ts';
import {
  type Content,
  OWN_FILES,
  PYODIDE_FILES,
  type PythonJob,
  type Report,
  type ThreadMessage,
} from './protocol.ts';

interface Runtime {
  readonly scripts: Record<string, string>;
  /** With the `snapshot`, once a process has made it. */
  readonly files: Map<string, Blob>;
}

/** Numbers the bytes that a process may read. */
export class Sources {
  readonly openers: (() => Promise<Blob>)[] = [];

  add(size: number, open: () => Promise<Blob>): Content {
    let opened: Promise<Blob> | undefined;
    return { size, source: this.openers.push(() => (opened ??= open())) - 1 };
  }

  addBlob(blob: Blob): Content {
    return this.add(blob.size, async () => blob);
  }
}

let loading: Promise<Runtime> | undefined;

async function loadRuntime(): Promise<Runtime> {
  const runtime: Runtime = { scripts: {}, files: new Map() };
  await Promise.all(
    [...PYODIDE_FILES, ...OWN_FILES].map(async (name) => {
      const file = await pythonHost.readRuntimeFile(name);
      // Sealing cannot take away `import()`, which is syntax. Pyodide needs it only in other hosts.
      if (name.endsWith('.js'))
        runtime.scripts[name] = (await file.text()).replaceAll('await import(', 'await load(');
      else runtime.files.set(name, file);
    }),
  );
  return runtime;
}

function runtimeOrRefusal(): Promise<Runtime> {
  return (loading ??= loadRuntime().catch((error: Error) => {
    loading = undefined;
    fail(
      `Python is downloaded when it is first used, and that failed (${error.message}). Check the connection.`,
    );
  }));
}

/** Runs a job in a thread of its own, and gives its reports. The thread ends when the caller stops listening. */
export async function* runInThread(
  job: Omit<PythonJob, 'runtime'>,
  sources: Sources,
  signal: AbortSignal,
): AsyncGenerator<Report & { readonly bytes: Uint8Array<ArrayBuffer> }> {
  const { scripts, files } = await runtimeOrRefusal();
  const runtime = Object.fromEntries([...files].map(([name, file]) => [name, sources.addBlob(file)]));
  const waiting: ThreadMessage[] = [];
  let wake = (): void => {};
  const end = await pythonHost.startThread(
    { job: JSON.stringify({ ...job, runtime }), scripts, sources: sources.openers },
    (message) => {
      waiting.push(message);
      wake();
    },
  );
  const stop = (): void => {
    end();
    wake();
  };
  signal.addEventListener('abort', stop);
  try {
    for (;;) {
      signal.throwIfAborted();
      if (waiting.length === 0) await new Promise<void>((resolve) => (wake = resolve));
      for (const { report: text, bytes = new Uint8Array() } of waiting.splice(0)) {
        signal.throwIfAborted();
        const report: Report = JSON.parse(text);
        if (report.kind !== 'snapshot') yield { ...report, bytes };
        else if (!files.has('snapshot')) files.set('snapshot', new Blob([bytes]));
      }
    }
  } finally {
    signal.removeEventListener('abort', stop);
    end();
  }
}
