import { proxy, type Remote, wrap } from 'comlink';
import { INTERRUPTED_EXIT_CODE } from '../../shell/console.ts';
import type { CommandLine, Interpreter, Machine, ShellState } from '../../shell/machine.ts';
import type { InterpreterThread } from './interpreter.worker.ts';

/** After Ctrl+C, a worker that is still busy this much later, as in a runaway regular expression, is replaced. */
const PATIENCE_MILLISECONDS = 3000;

interface Thread {
  readonly worker: Worker;
  readonly interpreter: Remote<InterpreterThread>;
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

  run(line: CommandLine, state: ShellState, machine: Machine, signal: AbortSignal): Promise<ShellState> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    return this.#ask(
      (interpreter) =>
        new Promise<ShellState>((resolve, reject) => {
          interpreter.run(line, state, proxy(machine)).then(resolve, reject);
          signal.addEventListener('abort', () => {
            void interpreter.interrupt();
            timer = setTimeout(() => {
              this.#thread?.worker.terminate();
              this.#thread = undefined;
              resolve({ ...state, exitCode: INTERRUPTED_EXIT_CODE });
            }, PATIENCE_MILLISECONDS);
          });
        }),
    ).finally(() => clearTimeout(timer));
  }

  #ask<T>(question: (interpreter: Remote<InterpreterThread>) => Promise<T>): Promise<T> {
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
