/** Bytes read, of all that the scans begun so far have to read. */
export interface Progress {
  readonly done: number;
  /** 0 while no scan is running, when the end of the statement is not known. */
  readonly total: number;
  /** The bytes of rows that did not fit in memory and went to the disk; absent if none did. */
  readonly spilled?: number;
}

/** So a quick statement says nothing at all. */
const INTERVAL_MILLISECONDS = 100;

/** Tells now and then how far a statement's scans have come, and how much it has spilled. */
export class ScanProgress {
  readonly #clock: () => number;
  readonly #tell: (progress: Progress) => void;
  #done = 0;
  #total = 0;
  #spilled?: number;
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
    this.#tellIfDue();
  }

  spill(totalBytes: number): void {
    this.#spilled = totalBytes;
    this.#tellIfDue();
  }

  #tellIfDue(): void {
    const now = this.#clock();
    if (now - this.#lastTold < INTERVAL_MILLISECONDS) return;
    this.#lastTold = now;
    this.#isShown = true;
    this.#tellNow();
  }

  end(): void {
    if (--this.#running > 0) return;
    this.#done = this.#total = 0;
    if (this.#isShown) this.#tellNow();
    this.#isShown = false;
  }

  #tellNow(): void {
    this.#tell({ done: this.#done, total: this.#total, ...(this.#spilled && { spilled: this.#spilled }) });
  }
}
