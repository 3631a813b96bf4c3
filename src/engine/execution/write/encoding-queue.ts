// The engine's side of writing in workers. Theirs is in `parallel/encode-job.ts`.
import type { Batch } from '../../columns/batch.ts';
import type { EncodedPart, PartEncoder, PartQueue } from '../../formats/format.ts';
import { dealMorsels } from '../parallel/deal-morsels.ts';
import type { Job } from '../parallel/job.ts';
import type { EncodingSetup } from '../parallel/encode-job.ts';
import type { Workers } from '../parallel/pool.ts';
import { batchBytes } from '../run.ts';

interface Part {
  readonly rows: Batch;
  readonly bytes: number;
  readonly encode: PartEncoder;
  readonly append: (part: EncodedPart) => Promise<void>;
}

/** How much a statement will write is not known. It is taken to be this many times what it has written so far. */
const EXPECTED_GROWTH = 2;

/**
 * Has the parts of files of one layout encoded as morsels. The writer and the dealer take turns: `add` hands over a
 * part, and resolves when the dealer wants another.
 */
export class EncodingQueue implements PartQueue {
  readonly #job: Job<Part>;
  readonly #workers: Workers;
  /** Runs from the first part until the queue is drained. */
  #dealing?: Promise<void>;
  #handOver?: (part: Part | undefined) => void;
  #onWanted?: () => void;
  #isReleased = false;
  #written = 0;

  constructor(setup: EncodingSetup, workers: Workers) {
    this.#workers = workers;
    this.#job = {
      name: 'encode',
      setup: () => ({ data: setup }),
      weightOf: ({ bytes }) => bytes,
      bytesOf: ({ bytes }) => 2 * bytes,
      remainingWeight: () => EXPECTED_GROWTH * this.#written,
      pack: ({ rows }) => ({ data: undefined, batches: [rows] }),
    };
  }

  async add(rows: Batch, encode: PartEncoder, append: Part['append']): Promise<void> {
    const part = { rows, bytes: batchBytes(rows), encode, append };
    const wanted = new Promise<void>((resolve) => (this.#onWanted = resolve));
    this.#written += part.bytes;
    if (this.#dealing) this.#handOver!(part);
    else this.#dealing = this.#deal(part);
    await Promise.race([wanted, this.#dealing]);
  }

  async drain(): Promise<void> {
    this.#handOver?.(undefined);
    await this.#dealing;
    this.#dealing = undefined;
  }

  /** For a statement that has ended, perhaps with parts still queued. */
  release(): void {
    this.#isReleased = true;
    this.drain().catch(() => {});
  }

  async *#parts(first: Part): AsyncGenerator<Part> {
    for (let part: Part | undefined = first; part; ) {
      yield part;
      part = await new Promise<Part | undefined>((resolve) => {
        this.#handOver = resolve;
        this.#onWanted!();
      });
    }
  }

  async #deal(first: Part): Promise<void> {
    for await (const { morsel, outcome } of dealMorsels(this.#parts(first), this.#job, this.#workers)) {
      if (this.#isReleased) return;
      await morsel.append(
        outcome ? { bytes: outcome.bytes[0]!, about: outcome.data } : morsel.encode(morsel.rows),
      );
      await this.#workers.checkpoint();
    }
  }
}
