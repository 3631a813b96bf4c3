import { HiveError } from '../../engine/errors.ts';
import type { RowConsumer } from '../../engine/running.ts';
import type { Results } from '../results.ts';
import { exportRows } from '../results/export.ts';
import { resultServices } from '../results/services.ts';
import type { ResultSource, Rows } from '../results/source.ts';
import { StoppableTask } from '../results/stoppable-task.ts';
import { batchOf } from './batches.ts';
import type { Cursor } from './cursor.ts';
import type { Cursors } from './cursors.ts';

/** Sorting, filters, profiles and charts are of all the rows, and fetch them. An export lets them pass through. */
export function clusterResults(cursors: Cursors, host: ResultSource['host']): Results {
  const wholes = new WeakMap<Cursor, Rows>();

  function heldRows({ fields, held }: Cursor): Rows {
    return { fields, batches: held.pages.map((page) => batchOf(page, fields)), rowCount: held.rowCount };
  }

  const source: ResultSource = {
    host,
    async rows(id, signal) {
      const cursor = cursors.find(id);
      if (!cursor) return cursors.derived.get(id);
      await cursor.fill(Infinity, { signal });
      if (!wholes.has(cursor)) wholes.set(cursor, heldRows(cursor));
      return wholes.get(cursor)!;
    },
    keep: (rows, origin) => cursors.keepDerived(rows, origin),
    stream: () => Promise.reject(new HiveError('Skep runs no statement on a cluster a second time')),
  };
  const services = resultServices(source);

  return {
    ...services,
    copy(id, ...rest) {
      const cursor = cursors.find(id);
      // The cells that can be selected are among those held.
      return (
        cursor?.isComplete === false
          ? resultServices({ ...source, rows: async () => heldRows(cursor) })
          : services
      ).copy(id, ...rest);
    },
    export(from, format, watch) {
      const cursor = 'result' in from ? cursors.find(from.result) : undefined;
      if (!cursor) return services.export(from, format, watch);
      const feed = async (consumer: RowConsumer): Promise<void> => {
        await consumer.start(cursor.fields);
        await cursor.drain((page) => consumer.write(batchOf(page, cursor.fields)), watch?.signal);
      };
      return exportRows(feed, format, new StoppableTask(host, watch));
    },
  };
}
