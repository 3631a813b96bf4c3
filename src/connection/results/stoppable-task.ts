import { type Batch, estimateBytes } from '../../engine/batches.ts';
import { HiveError } from '../../engine/errors.ts';
import type { RowProgress } from '../results.ts';
import type { Watch } from '../watch.ts';
import { readRows, type ResultSource, type Rows } from './source.ts';

const SLICE_MILLISECONDS = 20;
const PIECE_ROWS = 1 << 15;
const PIECE_BYTES = 4 << 20;
const ROWS_WEIGHED = 64;

/** A batch in pieces that are quick to work on, however wide its rows. */
export function piecesOf(batch: Batch): Iterable<Batch> {
  const first = batch.slice(0, Math.min(ROWS_WEIGHED, batch.length));
  const bytes = first.columns().reduce((sum, vector) => sum + estimateBytes(vector) + 8 * first.length, 1);
  return batch.split(Math.min(PIECE_ROWS, Math.ceil((PIECE_BYTES * first.length) / bytes)));
}

/** One long call of a result service. It yields to other calls, reports progress, and throws when it is stopped. */
export class StoppableTask {
  readonly #host: ResultSource['host'];
  readonly #watch?: Watch<RowProgress>;
  #sliceStart: number;
  #isAbandoned = false;
  progress: RowProgress = { done: 0 };

  constructor(host: ResultSource['host'], watch?: Watch<RowProgress>) {
    this.#host = host;
    this.#watch = watch;
    this.#sliceStart = host.clock();
  }

  abandon(): void {
    this.#isAbandoned = true;
  }

  readonly checkpoint = async (): Promise<void> => {
    if (this.#host.clock() - this.#sliceStart >= SLICE_MILLISECONDS) {
      this.#watch?.onProgress?.(this.progress);
      await this.#host.yieldToHost();
      this.#sliceStart = this.#host.clock();
    }
    if (this.#isAbandoned || this.#watch?.signal?.aborted) throw new HiveError('Stopped');
  };

  /** The given columns of all the rows, piece by piece. */
  async *read(rows: Rows, columns: readonly number[]): AsyncGenerator<Batch> {
    let done = 0;
    for await (const batch of readRows(rows)) {
      for (const piece of piecesOf(batch.project(columns))) {
        this.progress = { done, total: rows.rowCount };
        await this.checkpoint();
        yield piece;
        done += piece.length;
      }
    }
  }
}
