import { once } from 'node:events';
import { type CompleterResult, createInterface, type Interface } from 'node:readline';
import { Writable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import {
  type Console,
  INTERRUPTED,
  INTERRUPTED_EXIT_CODE,
  Interrupts,
  type Prompt,
} from '../shell/console.ts';

type Line = Awaited<ReturnType<Console['readLine']>>;

/** The exit code of a program whose reader has gone, as in `| head`. */
const BROKEN_PIPE_EXIT_CODE = 141;
const HISTORY_LENGTH = 500;

/** This process's standard streams. Prompts go to standard error, so that standard output holds only rows. */
export class ProcessConsole implements Console {
  readonly #interrupts = new Interrupts();
  /** Lines that were pasted ahead of their prompts. */
  readonly #typedAhead: Line[] = [];
  #editor?: Interface;
  #prompt?: Prompt;
  #history: string[] = [];
  #onLine?: () => void;

  constructor() {
    process.stdout.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE') throw error;
      process.exit(BROKEN_PIPE_EXIT_CODE);
    });
  }

  async print(text: string): Promise<void> {
    // Writes to a file or a terminal do not wait, and Ctrl-C is heard only between turns of the event loop.
    await (process.stdout.write(text) ? setImmediate() : once(process.stdout, 'drain'));
  }

  report(message: string): void {
    process.stderr.write(`${message}\n`);
  }

  async readLine(prompt: Prompt): Promise<Line> {
    if (this.#typedAhead.length === 0) {
      const editor = (this.#editor ??= this.#openEditor());
      editor.setPrompt(prompt.text);
      editor.prompt();
      this.#prompt = prompt;
      await new Promise<void>((resolve) => (this.#onLine = resolve));
      this.#prompt = undefined;
      if (prompt.secret) this.report('');
    }
    return this.#typedAhead.shift();
  }

  async interruptible<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const interrupt = (): void => this.#interrupt();
    process.once('SIGINT', interrupt);
    try {
      return await this.#interrupts.during(work);
    } finally {
      process.off('SIGINT', interrupt);
    }
  }

  close(): void {
    this.#editor?.close();
  }

  #interrupt(): void {
    this.#typedAhead.length = 0;
    if (!this.#interrupts.interrupt()) process.exit(INTERRUPTED_EXIT_CODE);
  }

  #openEditor(): Interface {
    const screen = new Writable({
      write: (bytes: Buffer, _, done) => {
        if (!this.#prompt?.secret) process.stderr.write(bytes);
        done();
      },
    });
    Object.defineProperty(screen, 'columns', { get: () => process.stderr.columns });
    const editor = createInterface({
      input: process.stdin,
      output: screen,
      terminal: true,
      historySize: HISTORY_LENGTH,
      completer: (line: string, done: (error: null, result: CompleterResult) => void) =>
        void this.#complete(line).then((result) => done(null, result)),
    });
    editor.on('history', (history) => {
      if (this.#prompt?.history === undefined) history.splice(0, history.length, ...this.#history);
      this.#history = [...history];
    });
    editor.on('line', (line) => this.#receive(line));
    editor.on('close', () => this.#receive(undefined));
    editor.on('SIGINT', () => {
      if (!this.#prompt) return this.#interrupt();
      editor.write(null, { ctrl: true, name: 'e' });
      editor.write(null, { ctrl: true, name: 'u' });
      this.report('^C');
      this.#receive(INTERRUPTED);
    });
    return editor;
  }

  #receive(line: Line): void {
    this.#typedAhead.push(line);
    this.#onLine?.();
  }

  async #complete(line: string): Promise<CompleterResult> {
    const { start, candidates } = (await this.#prompt?.complete?.(line)) ?? { start: 0, candidates: [] };
    return [[...candidates], line.slice(start)];
  }
}
