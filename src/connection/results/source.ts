import type { Batch } from '../../engine/batches.ts';
import type { Host, RowConsumer } from '../../engine/running.ts';
import type { Field } from '../../engine/values.ts';
import type { ResultHandle } from '../queries.ts';
import type { Rerun } from '../results.ts';

export interface Rows {
  readonly fields: readonly Field[];
  readonly batches: readonly Batch[];
  readonly rowCount: number;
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
