/** Bytes read, of all that the scans begun so far have to read. */
export interface Progress {
  readonly done: number;
  /** 0 while no scan is running, when the end of the statement is not known. */
  readonly total: number;
}

/** So a quick statement says nothing at all. */
const INTERVAL_MILLISECONDS = 100;

/** Tells now and then how far a statement's scans have come. */
export class ScanProgress {
  readonly #clock: () => number;
  readonly #tell: (progress: Progress) => void;
  #done = 0;
  #total = 0;
  #running = 0;
  #lastTold: number;
  #isShown = false;

  constructor(clock: () => number, tell: (progress: Progress) => void) {
    this.#clock = clock;
    this.#tell = tell;
    this.#lastTold = clock();
  }

  begin(bytes: number): void {
    this.#running++;
    this.#total += bytes;
  }

  advance(bytes: number): void {
    this.#done += bytes;
    const now = this.#clock();
    if (now - this.#lastTold < INTERVAL_MILLISECONDS) return;
    this.#lastTold = now;
    this.#isShown = true;
    this.#tell({ done: this.#done, total: this.#total });
  }

  end(): void {
    if (--this.#running > 0) return;
    if (this.#isShown) this.#tell({ done: 0, total: 0 });
    this.#isShown = false;
    this.#done = this.#total = 0;
  }
}
