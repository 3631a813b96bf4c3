import type { Console, INTERRUPTED, Prompt, Tone } from './console.ts';

const SCREEN_PIECE_BYTES = 64 << 10;

/** One program's streams: the screen, or else kept for a pipe or a file. */
export class ProgramConsole implements Console {
  readonly output: Blob[] = [];
  readonly errors: { message: string; tone: Tone }[] = [];
  readonly #screen: Console;
  readonly #signal: AbortSignal;
  #isOnScreen: boolean;

  /** The signal is that of the whole command line. */
  constructor(screen: Console, isOnScreen: boolean, signal: AbortSignal) {
    this.#screen = screen;
    this.#isOnScreen = isOnScreen;
    this.#signal = signal;
  }

  async print(text: string): Promise<void> {
    if (this.#isOnScreen) await this.#screen.print(text);
    else this.output.push(new Blob([text]));
  }

  /** The file is not read unless it is shown. */
  async printFile(file: Blob): Promise<void> {
    if (!this.#isOnScreen) return void this.output.push(file);
    const decoder = new TextDecoder();
    for (let start = 0; start < file.size && !this.#signal.aborted; start += SCREEN_PIECE_BYTES) {
      const end = start + SCREEN_PIECE_BYTES;
      await this.print(
        decoder.decode(await file.slice(start, end).arrayBuffer(), { stream: end < file.size }),
      );
    }
  }

  report(message: string, tone: Tone): void {
    if (this.#isOnScreen) this.#screen.report(message, tone);
    else this.errors.push({ message, tone });
  }

  /** A program that talks with the user must be seen, even behind an alias or in a function. */
  async readLine(prompt: Prompt): Promise<string | typeof INTERRUPTED | undefined> {
    this.#isOnScreen = true;
    for (const { message, tone } of this.errors.splice(0)) this.report(message, tone);
    await this.printFile(new Blob(this.output.splice(0)));
    return this.#screen.readLine(prompt);
  }

  interruptible<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    return this.#screen.interruptible((own) => work(AbortSignal.any([own, this.#signal])));
  }
}
