import type { Batch } from '../../columns/batch.ts';
import type { Batches } from '../context.ts';

export type Rows = Batches | Iterable<Batch>;

/** Reads a stream in pieces whose sizes the reader chooses. */
export class RowReader {
  readonly #batches: AsyncIterator<Batch, void> | Iterator<Batch, void>;
  #batch?: Batch;
  #taken = 0;

  constructor(batches: Rows) {
    this.#batches = Symbol.iterator in batches ? batches[Symbol.iterator]() : batches[Symbol.asyncIterator]();
  }

  /** How many rows `take` can give now; 0 only at the end. */
  async available(): Promise<number> {
    while (this.#taken === (this.#batch?.length ?? 0)) {
      const { value } = await this.#batches.next();
      [this.#batch, this.#taken] = [value ?? undefined, 0];
      if (!value) return 0;
    }
    return this.#batch!.length - this.#taken;
  }

  take(count: number): Batch {
    return this.#batch!.slice(this.#taken, (this.#taken += count));
  }

  /** The next `count` rows, or as many as are left. */
  async *read(count: number): Batches {
    for (let size; count > 0 && (size = Math.min(count, await this.available())) > 0; count -= size)
      yield this.take(size);
  }
}

/** The columns of streams with equally many rows, side by side. */
export async function* sideBySide(streams: readonly Rows[]): Batches {
  const readers = streams.map((stream) => new RowReader(stream));
  for (;;) {
    let count = Infinity;
    for (const reader of readers) count = Math.min(count, await reader.available());
    if (count === 0) return;
    yield readers.map((reader) => reader.take(count)).reduce((left, right) => left.beside(right));
  }
}
