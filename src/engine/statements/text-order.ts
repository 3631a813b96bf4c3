import { findOrigin, textOrderNote } from '../analyzer/notes/text-order.ts';
import type { AnalyzedQuery } from '../analyzer/query.ts';
import type { Plan } from '../plan/plan.ts';
import { firstValues } from './column-samples.ts';
import type { StatementContext } from './context.ts';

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
      samples.get(source.column.id) ?? (await firstValues<string>({ ...scan, columns: [source] }, context));
    samples.set(source.column.id, values);
    const note = textOrderNote(ordering, values, context.text);
    if (note) context.note(note);
  }
}
