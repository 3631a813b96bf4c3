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

  /** False if nothing is running that has not been told already. */
  interrupt(): boolean {
    const innermost = this.#running.findLast(({ signal }) => !signal.aborted);
    innermost?.abort();
    return innermost !== undefined;
  }
}

/** The candidates that go on from the last word, in any letter case. */
export function completeWord(beforeCursor: string, word: RegExp, words: Iterable<string>): Completion {
  const typed = word.exec(beforeCursor)![0].toLowerCase();
  const candidates = [...new Set(words)].filter((candidate) => candidate.toLowerCase().startsWith(typed));
  return { start: beforeCursor.length - typed.length, candidates: candidates.sort() };
}
