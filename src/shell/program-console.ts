import type { Console, INTERRUPTED, Prompt, Tone } from './console.ts';
import type { ProgramCall, ProgramProcess } from './machine.ts';

/** One program's console: its streams lead wherever the command line says, and its prompts to the screen. */
export class ProgramConsole implements Console {
  readonly #screen: Console;
  readonly #call: ProgramCall;
  readonly #process: ProgramProcess;
  readonly #signal: AbortSignal;
  #writes: Promise<unknown> = Promise.resolve();

  /** The signal is that of the whole program. */
  constructor(screen: Console, call: ProgramCall, process: ProgramProcess, signal: AbortSignal) {
    this.#screen = screen;
    this.#call = call;
    this.#process = process;
    this.#signal = signal;
  }

  /** A file is read only as far as something reads the output. */
  async print(data: string | Blob): Promise<void> {
    await (this.#writes = this.#writes.then(() => this.#process.write('stdout', data)));
  }

  report(message: string, tone: Tone): void {
    if (this.#call.onTerminal.stderr) this.#screen.report(message, tone);
    else
      (this.#writes = this.#writes.then(() => this.#process.write('stderr', `${message}\n`))).catch(
        () => undefined,
      );
  }

  /** Resolves when all that was reported has been written. */
  async drained(): Promise<void> {
    await this.#writes;
  }

  async readLine(prompt: Prompt): Promise<string | typeof INTERRUPTED | undefined> {
    await this.#writes;
    return this.#call.onTerminal.stdin && !this.#signal.aborted ? this.#screen.readLine(prompt) : undefined;
  }

  interruptible<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    return this.#screen.interruptible((own) => work(AbortSignal.any([own, this.#signal])));
  }
}
