import type { LocalConnection } from '../../connection/connection.ts';
import { tokenize } from '../../engine/language.ts';
import { DEFAULT_DATABASE } from '../../engine/running.ts';

/** What EXPLAIN DEPENDENCY prints. Names are `db@table` and `db@table@yr=2022`. */
interface Dependencies {
  readonly input_tables: readonly { readonly tablename: string }[];
  readonly input_partitions: readonly { readonly partitionName: string }[];
}

/** `t` or `db.t`, as a database and a name in lower case. */
export function splitName(written: string, database = DEFAULT_DATABASE): [database: string, name: string] {
  const [name, given = database] = written.toLowerCase().split('.').reverse();
  return [given, name!];
}

/**
 * The views, tables and partitions that a query reads, named as EXPLAIN DEPENDENCY names them. Call it straight
 * after the query, while the session still has the same database and variables.
 */
export async function sourcesOf(
  connection: LocalConnection,
  session: string,
  query: string,
  database: string,
): Promise<string[]> {
  const { queries } = connection;
  const { result } = await queries.execute(session, `EXPLAIN DEPENDENCY ${query}`);
  if (!result) return [];
  const [row] = await queries.fetchRows(result.id, 0, 1);
  await queries.release(result.id);
  const found = JSON.parse(row![0]!) as Dependencies;
  const variables = new Map((await queries.describeSession(session)).variables);
  const expanded = query.replace(/\$\{(?:hivevar:)?([^}]+)\}/g, (text, name) => variables.get(name) ?? text);
  return [
    ...(await viewsBehind(connection, expanded, database)),
    ...found.input_tables.map(({ tablename }) => tablename),
    ...found.input_partitions.map(({ partitionName }) => partitionName),
  ];
}

/** A plan has no views left in it, so they are found in the text, and in the texts of the views that it names. */
async function viewsBehind(
  connection: LocalConnection,
  query: string,
  database: string,
  found = new Set<string>(),
): Promise<Set<string>> {
  for (const written of tableNamesIn(query)) {
    const name = splitName(written, database);
    const table = found.has(name.join('@')) ? undefined : await connection.catalog.describeTable(...name);
    if (table?.view)
      await viewsBehind(connection, table.view.query, table.view.database, found.add(name.join('@')));
  }
  return found;
}

/** What follows FROM, JOIN or a comma and is not defined by WITH. After a comma, that includes some columns. */
export function tableNamesIn(query: string): Set<string> {
  const words = tokenize(query).tokens.map(({ image }) => image.toLowerCase().replaceAll('`', ''));
  const defined = new Set(words.filter((_, at) => words[at + 1] === 'as' && words[at + 2] === '('));
  const names = words.flatMap((word, at) => {
    if (!['from', 'join', ','].includes(words[at - 1]!) || !/^\w+$/.test(word)) return [];
    if (words[at + 1] === '.') return `${word}.${words[at + 2]}`;
    return defined.has(word) ? [] : word;
  });
  return new Set(names);
}
