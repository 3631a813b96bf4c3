import { proxy, type Remote, wrap } from 'comlink';
import type { Interpreter, Machine, ShellState } from '../../shell/machine.ts';

interface Thread {
  readonly worker: Worker;
  readonly interpreter: Remote<Interpreter>;
  readonly failed: Promise<never>;
}

/** The interpreter in a worker, so that no script can freeze the page and Ctrl-C can end any. */
export class WorkerInterpreter implements Interpreter {
  #thread?: Thread;

  isComplete(script: string): Promise<boolean> {
    return this.#ask((interpreter) => interpreter.isComplete(script));
  }

  commandNames(): Promise<string[]> {
    return this.#ask((interpreter) => interpreter.commandNames());
  }

  async run(script: string, state: ShellState, machine: Machine, signal?: AbortSignal): Promise<ShellState> {
    // This run has the worker to itself, so a shell within Beeline gets another.
    const thread = this.#thread ?? this.#start();
    this.#thread = undefined;
    const stopped = new Promise<undefined>((resolve) =>
      signal?.addEventListener('abort', () => resolve(undefined)),
    );
    let after: ShellState | undefined;
    try {
      after = await Promise.race([
        thread.interpreter.run(script, state, proxy(machine)),
        thread.failed,
        stopped,
      ]);
      return after ?? state;
    } finally {
      if (after && !this.#thread) this.#thread = thread;
      else thread.worker.terminate();
    }
  }

  #ask<T>(question: (interpreter: Remote<Interpreter>) => Promise<T>): Promise<T> {
    const { interpreter, failed } = (this.#thread ??= this.#start());
    return Promise.race([question(interpreter), failed]);
  }

  #start(): Thread {
    const worker = new Worker(new URL('./interpreter.worker.ts', import.meta.url), {
      type: 'module',
      name: 'shell',
    });
    const failed = new Promise<never>((_, reject) =>
      worker.addEventListener('error', () => {
        if (this.#thread?.worker === worker) this.#thread = undefined;
        reject(new Error('The shell could not be loaded. Check the network connection, and try again.'));
      }),
    );
    return { worker, failed, interpreter: wrap(worker) };
  }
}
