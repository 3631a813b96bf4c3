/** What a read gives when the user presses Ctrl-C. */
export const INTERRUPTED = Symbol('interrupted');

/** The exit code of a command that Ctrl-C ended. */
export const INTERRUPTED_EXIT_CODE = 130;

/** Each candidate may replace the text from `start` up to the cursor. */
export interface Completion {
  readonly start: number;
  readonly candidates: readonly string[];
}

export interface Prompt {
  readonly text: string;
  /** Which history the line belongs to. Without one it is not kept. */
  readonly history?: string;
  /** What is typed is not shown. */
  readonly secret?: boolean;
  /** Changes a line once it is entered, as `!!` does, before it is kept. */
  readonly expand?: (line: string, history: readonly string[]) => string;
  readonly complete?: (beforeCursor: string) => Promise<Completion>;
}

export type Tone = 'log' | 'note' | 'error';

/** The user's side of a command: a terminal in the page, or the standard streams of a process. */
export interface Console {
  /** Standard output. It resolves when there is room for more. */
  print(text: string): Promise<void>;
  /** One message on standard error. */
  report(message: string, tone: Tone): void;
  /** Nothing at the end of the input. */
  readLine(prompt: Prompt): Promise<string | typeof INTERRUPTED | undefined>;
  /** Ctrl-C aborts the signal of the innermost work that is running. */
  interruptible<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T>;
}

/** What a shell needs of its console besides. Without `readTyped`, nobody is at the keyboard. */
export interface ShellConsole extends Console {
  /** Standard error, just as it was written. */
  printError(text: string): Promise<void>;
  /** A line for a command such as `read`, typed after whatever that has printed. */
  readTyped?(isSecret: boolean): Promise<string | typeof INTERRUPTED | undefined>;
  /** Shows a text in an editor, and resolves when that is closed. */
  edit?(file: EditedFile): Promise<void>;
  /** The lines that were typed at the shell's prompt. */
  history?(): Promise<readonly string[]>;
}

export interface EditedFile {
  readonly name: string;
  readonly text: string;
  readonly save: (text: string) => Promise<void>;
}

/** Keeps track of which work Ctrl-C is meant for. */
export class Interrupts {
  readonly #running: AbortController[] = [];

  async during<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const controller = new AbortController();
    this.#running.push(controller);
    try {
      return await work(controller.signal);
    } finally {
      this.#running.splice(this.#running.indexOf(controller), 1);
    }
  }

  /** False if nothing is running, or the innermost work has been told already. The work around it is left alone. */
  interrupt(): boolean {
    const innermost = this.#running.at(-1);
    if (!innermost || innermost.signal.aborted) return false;
    innermost.abort();
    return true;
  }
}

/** The candidates that go on from the last word, in any letter case. */
export function completeWord(beforeCursor: string, word: RegExp, words: Iterable<string>): Completion {
  const typed = word.exec(beforeCursor)![0].toLowerCase();
  const candidates = [...new Set(words)].filter((candidate) => candidate.toLowerCase().startsWith(typed));
  return { start: beforeCursor.length - typed.length, candidates: candidates.sort() };
}
