import type { Catalog, FoundFunction } from '../analyzer/context.ts';
import {
  findInformationView,
  INFORMATION_VIEW_NAMES,
  informationRows,
  isInformationSchema,
} from '../metastore/information-schema.ts';
import type { Metastore } from '../metastore/metastore.ts';
import type { SessionState } from './session-state.ts';

/** The names that a session's statements can use. */
export function catalogOf(metastore: Metastore, session: SessionState): Catalog {
  return {
    databaseNames: () => metastore.databaseNames(),
    tableNames: (database) =>
      isInformationSchema(database, metastore) ? INFORMATION_VIEW_NAMES : metastore.tableNames(database),
    findTable: (database, name) =>
      isInformationSchema(database, metastore)
        ? findInformationView(name)
        : metastore.findTable(database, name),
    builtInRows: (view) =>
      isInformationSchema(view.database, metastore) ? informationRows(view, metastore) : undefined,
    findUserFunction(name, current) {
      const temporary = session.userFunctions.get(name);
      if (temporary) return { name, definition: temporary };
      const [database, own] = splitName(name, current);
      const definition = metastore.findDatabase(database)?.userFunctions?.get(own);
      return definition && { database, name: own, definition };
    },
    findJavaFunction: (name) => findJavaFunction(name, metastore, session),
  };
}

function splitName(name: string, current: string): [database: string, name: string] {
  return name.includes('.') ? (name.split('.') as [string, string]) : [current, name];
}

/** The class that CREATE FUNCTION gave for `name` or `database.name`. */
export function findJavaFunction(
  name: string,
  metastore: Metastore,
  session: SessionState,
): string | undefined {
  const [database, own] = splitName(name, session.database);
  return session.functions.get(name) ?? metastore.findDatabase(database)?.functions?.get(own);
}

/** The session's macros and functions in JavaScript, then those of each database. */
export function allUserFunctions(metastore: Metastore, session: SessionState): FoundFunction[] {
  const homes = metastore.databaseNames().map((database) => ({
    database,
    functions: metastore.findDatabase(database)!.userFunctions ?? [],
  }));
  return [{ database: undefined, functions: session.userFunctions }, ...homes].flatMap(
    ({ database, functions }) => [...functions].map(([name, definition]) => ({ database, name, definition })),
  );
}
