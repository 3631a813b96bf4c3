// Once a script has run, what it creates exists. A dry run of it should not fail for that alone.
import type { Metastore } from '../metastore/metastore.ts';
import type { StatementContext } from '../statements/context.ts';
import { findTable, resolveName } from '../statements/lookup.ts';
import { withoutEntry } from '../statements/session-state.ts';
import type { Name, QualifiedName } from '../syntax/tree/name.ts';
import type { Statement } from '../syntax/tree/statement.ts';

interface Repetition {
  /** What the statement creates, and an earlier run has left. */
  readonly existing: Name;
  /** The existing object can stand for the one that the statement would create. */
  readonly isDone?: boolean;
}

const wholeName = ({ name, span }: QualifiedName): Name => ({ ...name, span });

function clearTable(
  name: QualifiedName,
  context: StatementContext,
  start: Metastore,
): Repetition | undefined {
  const table = findTable(name, context);
  if (!table || table !== start.findTable(table.database, table.name)) return undefined;
  context.metastore.deleteTable(table);
  return { existing: wholeName(name) };
}

function clearFunction(
  written: QualifiedName,
  context: StatementContext,
  start: Metastore,
): Repetition | undefined {
  const { database: home, name } = resolveName(written, context);
  const database = context.metastore.findDatabase(home);
  const definition = database?.userFunctions?.get(name);
  if (!database || !definition || definition !== start.findDatabase(home)?.userFunctions?.get(name))
    return undefined;
  context.metastore.putDatabase({ ...database, userFunctions: withoutEntry(database.userFunctions, name) });
  return { existing: wholeName(written) };
}

/** If the statement creates something that was there before the script, takes that out of its way. */
export function clearEarlierRun(
  statement: Statement,
  context: StatementContext,
  start: Metastore,
): Repetition | undefined {
  if (
    ('ifNotExists' in statement && statement.ifNotExists) ||
    ('orReplace' in statement && statement.orReplace)
  )
    return undefined;
  switch (statement.kind) {
    case 'create-table':
      return statement.temporary === Boolean(findTable(statement.table, context)?.temporary)
        ? clearTable(statement.table, context, start)
        : undefined;
    case 'create-view':
    case 'create-materialized-view':
      return clearTable(statement.view, context, start);
    case 'create-macro':
    case 'create-javascript-function':
      return statement.temporary ? undefined : clearFunction(statement.name, context, start);
    case 'create-database': {
      const { name } = statement;
      const isOld = start.findDatabase(name.text) && context.metastore.findDatabase(name.text);
      return isOld ? { existing: name, isDone: true } : undefined;
    }
    default:
      return undefined;
  }
}
