import { yieldToHost } from './yield-to-host.ts';

/** Long enough that the next call of a script or a view comes first. */
const QUIET_MILLISECONDS = 200;

/** Lets background work in a worker give way to the page's calls. */
export class IdleTime {
  #running = 0;
  #wasUsed = true;

  async during<T>(call: () => Promise<T>): Promise<T> {
    this.#running++;
    try {
      return await call();
    } finally {
      this.#running--;
      this.#wasUsed = true;
    }
  }

  /** Lets messages in. If a call has come, it then waits until none has run for a while. */
  readonly wait = async (): Promise<void> => {
    await yieldToHost();
    while (this.#wasUsed || this.#running > 0) {
      this.#wasUsed = false;
      await new Promise((resolve) => setTimeout(resolve, QUIET_MILLISECONDS));
    }
  };
}
