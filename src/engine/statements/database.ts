import type { Use } from '../syntax/tree/statement.ts';
import type { StatementContext } from './context.ts';
import { requireDatabase } from './lookup.ts';

export function runUse({ database }: Use, context: StatementContext): void {
  context.session.database = requireDatabase(database, context).name;
}
