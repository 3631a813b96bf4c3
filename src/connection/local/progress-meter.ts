import type { ByteProgress } from '../files.ts';
import type { Watch } from '../watch.ts';

/** Counts the bytes of a job, tells each whole percent, and throws once the user has pressed Stop. */
export class ProgressMeter {
  readonly #total: number;
  readonly #watch?: Watch<ByteProgress>;
  #done = 0;
  #told = 0;

  constructor(total: number, watch?: Watch<ByteProgress>) {
    this.#total = total;
    this.#watch = watch;
  }

  readonly advance = (bytes: number): void => {
    this.#watch?.signal?.throwIfAborted();
    this.#done += bytes;
    if (this.#done < this.#total && this.#done - this.#told < this.#total / 100) return;
    this.#told = this.#done;
    this.#watch?.onProgress?.({ done: this.#done, total: this.#total });
  };
}
