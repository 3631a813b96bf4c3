import type { Connection } from '../../connection/connection.ts';
import { errorOf } from '../../connection/failure.ts';
import type { TextRow } from '../../connection/queries.ts';
import { quoteName } from '../../engine/language.ts';
import { createStatement, type Draft, trialQuery } from './draft.ts';

export interface Trial {
  readonly args: TextRow;
  readonly value: string | null;
}

const SESSION = 'udf-trial';

/** Calls the draft as a temporary function of a session that ends at once. Rejects if it fails. */
export async function tryDraft(
  { queries }: Connection,
  draft: Draft,
  samples: readonly string[],
): Promise<Trial> {
  const temporary = { ...draft, database: undefined, name: draft.name.trim() || 'udf' };

  async function firstRow(statement: string): Promise<TextRow> {
    const { failure, result } = await queries.execute(SESSION, statement);
    if (failure) throw errorOf(failure);
    if (result) await queries.release(result.id);
    return result?.firstRows[0] ?? [];
  }

  try {
    if (draft.database) await firstRow(`USE ${quoteName(draft.database)}`);
    await firstRow(createStatement(temporary, true));
    const [value = null, ...args] = await firstRow(trialQuery(temporary, samples));
    return { value, args };
  } finally {
    await queries.closeSession(SESSION);
  }
}
