import type { Terminal } from '@xterm/xterm';
import {
  type EditedFile,
  INTERRUPTED,
  Interrupts,
  type Prompt,
  type ShellConsole,
  type Tone,
} from '../../shell/console.ts';
import { createStore } from 'zustand';
import type { History } from './history.ts';
import { type Key, keysOf } from './keys.ts';
import { LineEditor } from './line-editor.ts';

/** Bright black, yellow and red, which the theme turns into the workbench's own colours. */
const COLOURS: Record<Tone, number> = { log: 90, note: 33, error: 31 };

/** The console of the Terminal view. What is typed or pasted ahead waits for the prompt that it is meant for. */
export class TerminalConsole implements ShellConsole {
  /** The file that `nano` has open, and what closes it. */
  readonly editing = createStore<{ file?: EditedFile; close?: () => void }>(() => ({}));
  readonly #terminal: Terminal;
  readonly #history: Pick<History, 'lines' | 'add'>;
  readonly #interrupts = new Interrupts();
  #keys: Key[] = [];
  #onKeys?: () => void;
  #editor?: LineEditor;
  /** What has been printed since the last line break. */
  #openLine = '';

  constructor(terminal: Terminal, history: Pick<History, 'lines' | 'add'>) {
    this.#terminal = terminal;
    this.#history = history;
    terminal.onData((data) => this.#receive(keysOf(data)));
  }

  print(text: string): Promise<void> {
    this.#openLine = (
      text.includes('\n') ? text.slice(text.lastIndexOf('\n') + 1) : this.#openLine + text
    ).slice(-this.#terminal.cols);
    return new Promise((resolve) => this.#terminal.write(text, resolve));
  }

  printError(text: string): Promise<void> {
    return this.print(text);
  }

  /** What is on the line already becomes the prompt. */
  readTyped(secret: boolean): Promise<string | typeof INTERRUPTED | undefined> {
    const text = this.#openLine.replace(/\x1b\[[\d;]*\w/g, '');
    this.#openLine = '';
    return this.readLine({ text, secret });
  }

  async edit(file: EditedFile): Promise<void> {
    await new Promise<void>((close) => this.editing.setState({ file, close }));
    this.editing.setState({}, true);
  }

  history(): Promise<readonly string[]> {
    return this.#history.lines('shell');
  }

  /** It may come while a line is being typed, and then goes above that line. */
  report(message: string, tone: Tone): void {
    this.#editor?.hide();
    this.#endLine();
    this.#terminal.write(`\x1b[${COLOURS[tone]}m${message}\x1b[0m\n`);
    this.#editor?.draw();
  }

  clear(): void {
    this.#terminal.write('\x1b[H\x1b[2J\x1b[3J');
    this.#editor?.draw();
  }

  async readLine(prompt: Prompt): Promise<string | typeof INTERRUPTED | undefined> {
    const history = prompt.history === undefined ? [] : await this.#history.lines(prompt.history);
    this.#endLine();
    // A binary file that was printed may have changed the colours or the character set.
    this.#terminal.write('\x1b[0m\x0f\x1b(B');
    const editor = (this.#editor = new LineEditor(this.#terminal, prompt, history));
    const last = await this.#edit(editor);
    editor.finish(last === 'interrupt' ? '^C' : '');
    this.#editor = undefined;
    if (last !== 'enter') return last === 'interrupt' ? INTERRUPTED : undefined;
    const line = prompt.expand?.(editor.text, history) ?? editor.text;
    if (line !== editor.text) await this.print(`${line}\n`);
    if (prompt.history !== undefined) this.#history.add(prompt.history, line);
    return line;
  }

  interruptible<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    return this.#interrupts.during(work);
  }

  /** Gives the key that ended the line. */
  async #edit(editor: LineEditor): Promise<Key> {
    for (;;) {
      if (this.#keys.length === 0) await new Promise<void>((resolve) => (this.#onKeys = resolve));
      const key = this.#keys.shift()!;
      if (key === 'enter' || key === 'interrupt' || (key === 'end-of-input' && editor.text === ''))
        return key;
      if (key === 'clear') this.clear();
      else await editor.press(key);
    }
  }

  #receive(keys: readonly Key[]): void {
    if (keys.length === 0) return;
    if (keys[0] === 'interrupt' && !this.#editor) {
      this.#keys = [];
      if (this.#interrupts.interrupt()) this.report('^C', 'log');
      return;
    }
    this.#keys = this.#keys.concat(keys);
    this.#onKeys?.();
  }

  #endLine(): void {
    if (this.#openLine !== '') this.#terminal.write('\n');
    this.#openLine = '';
  }
}
