import type { AnalysisContext } from '../analyzer/context.ts';
import { type AnalyzedQuery, analyzeQuery } from '../analyzer/query.ts';
import type { Storage, Table } from '../metastore/model.ts';
import { Settings } from '../metastore/settings.ts';
import { parseStatement } from '../syntax/parse.ts';
import type { QueryStatement } from '../syntax/tree/statement.ts';
import type { StatementContext } from './context.ts';

/** Analyses a query that is not part of the statement's text, such as a view's. */
export function analyzeText(
  text: string,
  context: StatementContext,
  overrides: Partial<AnalysisContext>,
): AnalyzedQuery {
  const { user, database, now, timeZone, linesOf, random, setting, catalog } = context;
  const { query } = parseStatement(text) as QueryStatement;
  return analyzeQuery(query, {
    text,
    user,
    database,
    now,
    timeZone,
    linesOf,
    random,
    setting,
    catalog,
    report: () => {},
    ...overrides,
  });
}

/** One folder of a table, such as a partition's, as a table of its own. */
export function folderAsTable(table: Table, storage: Storage): Table {
  return { ...table, storage, partitionColumns: [], constraints: undefined };
}

/** `SELECT items` from a table that need not be in the metastore. */
export function selectFrom(table: Table, items: readonly string[], context: StatementContext): AnalyzedQuery {
  const catalog = { ...context.catalog, findTable: () => table, findUserFunction: () => undefined };
  const setting = (key: string): string | undefined => new Settings().get(key);
  return analyzeText(`SELECT ${items.join(', ')} FROM t`, context, { catalog, setting });
}
