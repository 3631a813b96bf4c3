import type { LocalConnection } from '../../connection/connection.ts';
import { errorOf } from '../../connection/failure.ts';
import { MAIN_SESSION, type TextRow } from '../../connection/queries.ts';
import type { Table } from '../../engine/catalog.ts';
import type { Field } from '../../engine/values.ts';
import { mainSessionOf } from '../workbench/session.ts';

/** Looking at a table need not wait for the query that the user is running. */
const READING_SESSION = 'tables';

export interface Answer {
  readonly columns: readonly Field[];
  readonly rows: readonly TextRow[];
}

/** Runs them in turn, as the user, and rejects at the first that fails. */
export async function runStatements(
  connection: LocalConnection,
  statements: readonly string[],
): Promise<void> {
  for (const statement of statements) await mainSessionOf(connection).run(statement);
}

/** All rows of a small query about a table. */
export async function ask(
  { queries }: LocalConnection,
  table: Table,
  query: string,
  signal?: AbortSignal,
): Promise<Answer> {
  const { result, failure } = await queries.execute(table.temporary ? MAIN_SESSION : READING_SESSION, query, {
    signal,
    isInternal: true,
  });
  if (failure) throw errorOf(failure);
  if (!result) throw new Error('The query was stopped.');
  try {
    return { columns: result.columns, rows: await queries.fetchRows(result.id, 0, result.rowCount) };
  } finally {
    await queries.release(result.id);
  }
}
