import type { StageGraph } from '../engine/explanations.ts';
import { errorOf } from './failure.ts';
import type { Queries } from './queries.ts';

export type Explanation = { readonly graphs: readonly StageGraph[] } | { readonly text: string };

/** It is taken off, since EXPLAIN ANALYZE would run the query. */
const OWN_EXPLAIN = /^explain\s+(?:(?:extended|formatted|dependency|analyze(?!\s+table\b))\s+)*/i;

async function answerTo(queries: Queries, session: string, statement: string): Promise<string> {
  const { failure, result } = await queries.execute(session, statement, { isInternal: true });
  if (!result) throw errorOf(failure ?? { headline: 'EXPLAIN gave no plan' });
  const rows = await queries.fetchRows(result.id, 0, result.rowCount);
  await queries.release(result.id);
  return rows.map(([line]) => line).join('\n');
}

/** A statement's plan; nothing is run. It is text for a statement without stages, and for another Hive than ours. */
export async function explain(queries: Queries, session: string, written: string): Promise<Explanation> {
  const statement = written.replace(OWN_EXPLAIN, '');
  const formatted = await answerTo(queries, session, `EXPLAIN FORMATTED ${statement}`);
  return formatted.startsWith('[{"stages":')
    ? { graphs: JSON.parse(formatted) as StageGraph[] }
    : { text: await answerTo(queries, session, `EXPLAIN ${statement}`) };
}
