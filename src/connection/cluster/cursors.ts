import { uniqueId } from '../../engine/store.ts';
import { FIRST_ROWS, HeldResults, resultGone } from '../local/held-results.ts';
import type { ResultHandle, TextRow } from '../queries.ts';
import type { RowProgress } from '../results.ts';
import type { Rows } from '../results/source.ts';
import type { Watch } from '../watch.ts';
import type { Cursor } from './cursor.ts';

/** A cluster's results by id: those that come from the server, and those that were sorted or filtered here. */
export class Cursors {
  readonly derived = new HeldResults();
  readonly #cursors = new Map<string, Cursor>();

  /** The cursor has been filled up to `rowCount`. */
  keep(cursor: Cursor, rowCount: number): ResultHandle {
    const id = uniqueId();
    this.#cursors.set(id, cursor);
    return this.#handleOf(id, rowCount);
  }

  keepDerived(rows: Rows, origin: string): ResultHandle {
    this.get(origin);
    return this.derived.keepRows(rows, origin);
  }

  find(id: string): Cursor | undefined {
    return this.#cursors.get(id);
  }

  get(id: string): Cursor {
    return this.find(id) ?? resultGone();
  }

  async fetchMore(id: string, rowCount: number, watch?: Watch<RowProgress>): Promise<ResultHandle> {
    await this.get(id).fill(rowCount, watch);
    return this.#handleOf(id, rowCount);
  }

  window(id: string, start: number, end: number): TextRow[] {
    return this.find(id)?.window(start, end) ?? this.derived.get(id).window(start, end - start);
  }

  async release(id: string): Promise<void> {
    const cursor = this.find(id);
    this.#cursors.delete(id);
    this.derived.release(id);
    if (cursor && !cursor.isComplete) await cursor.release();
  }

  #handleOf(id: string, rowCount: number): ResultHandle {
    const cursor = this.get(id);
    return {
      id,
      columns: cursor.fields,
      rowCount: cursor.isComplete ? cursor.held.rowCount : rowCount,
      hasMore: !cursor.isComplete,
      firstRows: cursor.window(0, FIRST_ROWS),
      reducerStarts: [],
    };
  }
}
