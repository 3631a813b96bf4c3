import { analyzeQuery } from '../../analyzer/query.ts';
import { allColumns, qualifiedName, type Table } from '../../metastore/model.ts';
import { parseStatement } from '../../syntax/parse.ts';
import { quoteName } from '../../syntax/quote.ts';
import type { Name } from '../../syntax/tree/name.ts';
import type { QueryStatement } from '../../syntax/tree/statement.ts';
import { HiveError, type Span } from '../../types/error.ts';
import type { StatementContext } from '../context.ts';

/** The aliases of columns, tables and subqueries, anywhere in a syntax tree. */
function aliasesIn(node: unknown): Name[] {
  if (typeof node !== 'object' || node === null) return [];
  return Object.entries(node).flatMap(([key, value]) =>
    /^alias(es)?$/.test(key) ? [value].flat().filter((name) => name?.span) : aliasesIn(value),
  );
}

function expand(view: Table, context: StatementContext): string {
  const { query: text, database } = view.view!;
  const { query } = parseStatement(text) as QueryStatement;
  /** By where they start. A star has one name for each of its columns. */
  const edits = new Map<number, { end: number; names: Set<string> }>();
  function onResolved({ start, end }: Span, ...parts: (string | undefined)[]): void {
    const names = edits.get(start)?.end === end ? edits.get(start)!.names : new Set<string>();
    edits.set(start, {
      end,
      names: names.add(parts.flatMap((part) => (part ? quoteName(part) : [])).join('.')),
    });
  }
  for (const { span, written } of aliasesIn(query)) onResolved(span, written);
  const { user, now, timeZone, linesOf, catalog, random, setting } = context;
  const { fields } = analyzeQuery(query, {
    user,
    now,
    timeZone,
    linesOf,
    catalog,
    random,
    setting,
    text,
    database,
    onResolved,
    report() {},
  });
  let expanded = text;
  for (const [start, { end, names }] of [...edits].sort(([a], [b]) => b - a))
    expanded = expanded.slice(0, start) + [...names].join(', ') + expanded.slice(end);

  // A view with a list of names, or whose `*` has since grown, selects its own columns from the query.
  const own = allColumns(view).map(({ name }) => name);
  if (own.join() === fields.map(({ name }) => name).join()) return expanded;
  const source = (name: string, at: number): string =>
    own.length === fields.length ? fields[at]!.name : name;
  const list = own.map((name, at) => `${quoteName(source(name, at))} AS ${quoteName(name)}`);
  return `SELECT ${list.join(', ')} FROM (${expanded}) ${quoteName(qualifiedName(view))}`;
}

/** A view's query as Hive keeps it: every name quoted, and with its table or database. */
export function expandedViewText(view: Table, context: StatementContext): string {
  try {
    return expand(view, context);
  } catch (error) {
    // Its tables may be gone.
    if (error instanceof HiveError) return view.view!.query;
    throw error;
  }
}
