import { type CompleterResult, createInterface, type Interface } from 'node:readline';
import { Writable } from 'node:stream';
import type { Completion, Prompt } from '../../shell/console.ts';
import type { Streams } from './protocol.ts';

type Line = Awaited<ReturnType<Streams['readLine']>>;

const HISTORY_LENGTH = 500;

interface Listener {
  /** Ctrl-C was pressed while no prompt was showing. */
  interrupt(): void;
  complete(beforeCursor: string): Promise<Completion | undefined>;
}

/** Reads lines at a terminal. Prompts go to standard error, so that standard output holds only rows. */
export class LineEditor {
  readonly #listener: Listener;
  /** Lines that were pasted ahead of their prompts. */
  readonly #typedAhead: Line[] = [];
  #editor?: Interface;
  #prompt?: Prompt;
  #history: string[] = [];
  #onLine?: () => void;

  constructor(listener: Listener) {
    this.#listener = listener;
  }

  get isOpen(): boolean {
    return this.#editor !== undefined;
  }

  async readLine(prompt: Prompt): Promise<Line> {
    if (this.#typedAhead.length === 0) {
      const editor = (this.#editor ??= this.#openEditor());
      editor.setPrompt(prompt.text);
      editor.prompt();
      this.#prompt = prompt;
      await new Promise<void>((resolve) => (this.#onLine = resolve));
      this.#prompt = undefined;
      if (prompt.secret) process.stderr.write('\n');
    }
    return this.#typedAhead.shift();
  }

  close(): void {
    this.#editor?.close();
  }

  #interrupt(): void {
    this.#typedAhead.length = 0;
    this.#listener.interrupt();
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
      process.stderr.write('^C\n');
      this.#receive(null);
    });
    return editor;
  }

  #receive(line: Line): void {
    this.#typedAhead.push(line);
    this.#onLine?.();
  }

  async #complete(line: string): Promise<CompleterResult> {
    const { start, candidates } = (await this.#listener.complete(line)) ?? { start: 0, candidates: [] };
    return [[...candidates], line.slice(start)];
  }
}
