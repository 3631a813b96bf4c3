import { findOrigin, textOrderNote } from '../analyzer/notes/text-order.ts';
import type { AnalyzedQuery } from '../analyzer/query.ts';
import { valuesOf } from '../columns/vector.ts';
import { scanTable } from '../execution/scan/scan.ts';
import type { Plan, Scan } from '../plan/plan.ts';
import type { StatementContext } from './context.ts';

const SAMPLE_ROWS = 500;

export async function firstValues(scan: Scan, context: StatementContext): Promise<string[]> {
  const { hdfs, cache, partitions, setting, checkpoint } = context;
  // The query's own scan has said what is amiss in the files.
  const quiet = { hdfs, cache, partitions, setting, checkpoint, reportScan: async () => {} };
  for await (const batch of scanTable(scan, quiet)) {
    const values = valuesOf(batch.slice(0, Math.min(batch.length, SAMPLE_ROWS)).column(0));
    return values.filter((value) => typeof value === 'string');
  }
  return [];
}

/** Looks at the first values of each text column that a query ordered. It has just read them, so they are cached. */
export async function noteNumbersAsText(
  query: AnalyzedQuery,
  ran: Plan,
  context: StatementContext,
): Promise<void> {
  const samples = new Map<number, string[]>();
  for (const ordering of query.textOrderings) {
    const id = findOrigin(query.plan, ordering.column)?.source.column.id;
    const origin = id === undefined ? undefined : findOrigin(ran, id);
    if (!origin) continue;
    const { scan, source } = origin;
    const values =
      samples.get(source.column.id) ?? (await firstValues({ ...scan, columns: [source] }, context));
    samples.set(source.column.id, values);
    const note = textOrderNote(ordering, values, context.text);
    if (note) context.note(note);
  }
}
