import type { Batch } from '../../engine/batches.ts';
import { type Host, type Result, type RowConsumer, rowsBetween } from '../../engine/running.ts';
import type { Field } from '../../engine/values.ts';
import type { ResultHandle } from '../queries.ts';
import type { Rerun } from '../results.ts';

export interface Rows {
  readonly fields: readonly Field[];
  /** Throws if the rows are on the disk, where only `read` reaches them. */
  readonly batches: readonly Batch[];
  readonly rowCount: number;
  readonly read?: Result['read'];
}

/** The rows `start` to `end`, wherever they are kept. */
export function readRows(rows: Rows, start = 0, end: number = rows.rowCount): ReturnType<Result['read']> {
  return rows.read?.(start, end) ?? rowsBetween(rows.batches, start, end);
}

/** What a connection gives the result services, wherever its rows come from. */
export interface ResultSource {
  readonly host: Pick<Host, 'clock' | 'yieldToHost'>;
  /** All of a result: the same object each time, for as long as it is held. */
  rows(result: string, signal?: AbortSignal): Promise<Rows>;
  /** Holds rows made from a result, no longer than that result. */
  keep(rows: Rows, origin: string): ResultHandle;
  /** Runs a query again, keeping none of its rows. */
  stream(query: Rerun, consumer: RowConsumer, signal?: AbortSignal): Promise<void>;
}
