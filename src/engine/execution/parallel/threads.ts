/**
 * One end of the line between two threads. Messages are cloned and nothing is transferred: once a thread has
 * detached any buffer, V8 slows every loop over typed arrays there.
 */
export type Post = (message: unknown) => void;

export interface ThreadListener {
  readonly onMessage: (message: unknown) => void;
  /** A browser may also end a thread without a word. */
  readonly onDeath: () => void;
}

export interface Thread {
  readonly post: Post;
  end(): void;
}

/** What the engine needs of its host to use more than one core. */
export interface Threads {
  readonly cores: number;
  /** Whether a SharedArrayBuffer can be made and posted. */
  readonly sharesMemory: boolean;
  /** Starts a thread that runs `serveJobs`. It must not keep the program alive. */
  start(listener: ThreadListener): Thread;
  /** Real time, in milliseconds. A workspace's own clock may stand still. */
  clock(): number;
  /** Resolves after the messages that have arrived are taken in. */
  yieldToHost(): Promise<void>;
  /** Calls back after a while, unless cancelled first. A timer in the background does not keep the program alive. */
  setTimer(callback: () => void, milliseconds: number, isBackground?: boolean): () => void;
}
