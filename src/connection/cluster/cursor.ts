import { HiveError } from '../../engine/errors.ts';
import type { Field } from '../../engine/values.ts';
import type { TextRow } from '../queries.ts';
import type { Watch } from '../watch.ts';
import { ClusterError, type HiveServer, type Page } from './hive-server.ts';
import { bytesOf, rowCountOf, textRowsIn } from './pages.ts';
import { SerialQueue } from './serial-queue.ts';

/** Hive's own limit, unless it is configured otherwise. */
const MOST_PAGE_ROWS = 10_000;
/** For the first page, whose rows may be of any width. */
const FIRST_PAGE_ROWS = 100;
const PAGE_BYTES = 4 << 20;
const MOST_HELD_BYTES = 512 << 20;

interface Held {
  readonly pages: Page[];
  rowCount: number;
  bytes: number;
}

/** The rows of a finished operation. The first are held here, and the rest stay on the server until they are asked for. */
export class Cursor {
  readonly fields: readonly Field[];
  /** All the rows are held, and the operation has been closed. */
  isComplete = false;
  readonly #server: HiveServer;
  readonly #operation: string;
  readonly #queue = new SerialQueue();
  #held: Held = { pages: [], rowCount: 0, bytes: 0 };
  /** Rows were fetched and not kept, so the next fetch must start again from the first row. */
  #mustRewind = false;
  #pageRows = FIRST_PAGE_ROWS;

  constructor(server: HiveServer, operation: string, fields: readonly Field[]) {
    this.#server = server;
    this.#operation = operation;
    this.fields = fields;
  }

  get held(): Readonly<Held> {
    return this.#held;
  }

  window(start: number, end: number): TextRow[] {
    let offset = 0;
    return this.#held.pages.flatMap((page) => {
      const rows = textRowsIn(page, this.fields, start - offset, end - offset);
      offset += rowCountOf(page);
      return rows;
    });
  }

  /** Holds more than `rowCount` rows, or all that there are. */
  fill(rowCount: number, watch?: Watch<{ done: number }>): Promise<void> {
    return this.#queue.run(async () => {
      // A server may run the query again to rewind, and so give another order: no old row is kept.
      const held = this.#mustRewind ? { pages: [], rowCount: 0, bytes: 0 } : this.#held;
      let from = this.#mustRewind ? ('first' as const) : undefined;
      let isAtEnd = this.isComplete;
      while (!isAtEnd && held.rowCount <= rowCount) {
        checkStop(watch?.signal);
        if (held.bytes > MOST_HELD_BYTES) throw tooLarge(held.rowCount);
        const page = await this.#fetch(from, rowCount + 1 - held.rowCount);
        from = undefined;
        isAtEnd = rowCountOf(page) === 0;
        if (!isAtEnd) held.pages.push(page);
        held.rowCount += rowCountOf(page);
        held.bytes += bytesOf(page);
        watch?.onProgress?.({ done: held.rowCount });
      }
      [this.#held, this.#mustRewind, this.isComplete] = [held, false, isAtEnd];
      if (isAtEnd) await this.release();
    });
  }

  /** Hands on every row, holding no more than before. The next page is on its way while one is consumed. */
  drain(consume: (page: Page) => unknown, signal?: AbortSignal): Promise<void> {
    return this.#queue.run(async () => {
      const from = this.#mustRewind ? 'first' : undefined;
      for (const page of from ? [] : this.#held.pages) {
        checkStop(signal);
        await consume(page);
      }
      if (this.isComplete) return;
      this.#mustRewind = true;
      for (let page = await this.#fetch(from); rowCountOf(page) > 0; ) {
        checkStop(signal);
        const next = this.#fetch();
        const [consumed] = await Promise.allSettled([(async () => consume(page))(), next]);
        if (consumed.status === 'rejected') throw consumed.reason;
        page = await next;
      }
    });
  }

  /** Closes the operation. A failure is ignored, since idle operations are closed anyway. */
  release(): Promise<void> {
    return this.#server.release(this.#operation).catch(() => {});
  }

  async #fetch(from: 'first' | 'next' = 'next', wanted = Infinity): Promise<Page> {
    try {
      const page = await this.#server.fetch(
        this.#operation,
        Math.max(1, Math.min(this.#pageRows, wanted)),
        from,
      );
      if (rowCountOf(page) > 0)
        this.#pageRows = Math.min(MOST_PAGE_ROWS, Math.ceil((PAGE_BYTES * rowCountOf(page)) / bytesOf(page)));
      return page;
    } catch (error) {
      // The server may have sent the page, and going on from there would skip its rows.
      this.#mustRewind = true;
      if (ClusterError.from(error).trouble !== 'expired') throw error;
      throw new HiveError('The cluster no longer holds the rest of this result', {
        explanation: 'Run the statement again.',
      });
    }
  }
}

function checkStop(signal?: AbortSignal): void {
  if (signal?.aborted) throw new HiveError('Stopped');
}

function tooLarge(rowCount: number): HiveError {
  return new HiveError(
    `This result is too large to hold here: it goes on past ${rowCount.toLocaleString('en-US')} rows`,
    {
      explanation: 'Filter, sort or aggregate it in the query. It can still be exported whole.',
    },
  );
}
