import type { Catalog } from '../analyzer/context.ts';
import type { Metastore } from '../metastore/metastore.ts';
import type { SessionState } from './session-state.ts';

/** The names that a session's statements can use. */
export function catalogOf(metastore: Metastore, session: SessionState): Catalog {
  return {
    databaseNames: () => metastore.databaseNames(),
    tableNames: (database) => metastore.tableNames(database),
    findTable: (database, name) => metastore.findTable(database, name),
    findMacro: (name) => session.macros.get(name),
    findJavaFunction: (name) => findJavaFunction(name, metastore, session),
  };
}

/** The class that CREATE FUNCTION gave for `name` or `database.name`. */
export function findJavaFunction(
  name: string,
  metastore: Metastore,
  session: SessionState,
): string | undefined {
  const [database, own] = name.includes('.') ? name.split('.') : [session.database, name];
  return session.functions.get(name) ?? metastore.findDatabase(database!)?.functions?.get(own!);
}
