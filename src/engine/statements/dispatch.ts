import type { Statement } from '../syntax/tree/statement.ts';
import { semanticError } from '../types/error.ts';
import type { StatementContext } from './context.ts';
import { runUse } from './database.ts';
import type { Rows } from './rows.ts';

/** Runs one statement within its context's transaction. One that only changes things answers with nothing. */
export function runStatement(
  statement: Statement,
  context: StatementContext,
): Promise<Rows | void> | Rows | void {
  switch (statement.kind) {
    case 'use':
      return runUse(statement, context);
    default:
      throw semanticError(`Skep does not support ${statement.kind}`);
  }
}
