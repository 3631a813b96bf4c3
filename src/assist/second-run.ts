// Once a worksheet has run, what it creates exists. That should not turn the whole of it red.
import type { StatementContext } from '../engine/statements/context.ts';
import { findTable, resolveName } from '../engine/statements/lookup.ts';
import { withoutEntry } from '../engine/statements/session-state.ts';
import type { QualifiedName } from '../engine/syntax/tree/name.ts';
import type { Statement } from '../engine/syntax/tree/statement.ts';
import type { Problem } from './problem.ts';
import type { Stage } from './stage.ts';

interface Repetition {
  readonly hint: Problem;
  /** What exists is as good as what the statement would make. */
  readonly isDone?: boolean;
}

function hintAt({ name, span }: QualifiedName): Problem {
  return {
    ...span,
    severity: 'hint',
    message: `${name.text} exists already, so running this statement now would fail.`,
  };
}

function clearTable(name: QualifiedName, context: StatementContext, start: Stage): Repetition | undefined {
  const table = findTable(name, context);
  if (!table || table !== start.metastore.findTable(table.database, table.name)) return undefined;
  context.metastore.deleteTable(table);
  return { hint: hintAt(name) };
}

function clearFunction(
  written: QualifiedName,
  context: StatementContext,
  start: Stage,
): Repetition | undefined {
  const { database: home, name } = resolveName(written, context);
  const database = context.metastore.findDatabase(home);
  const definition = database?.userFunctions?.get(name);
  if (!database || !definition || definition !== start.metastore.findDatabase(home)?.userFunctions?.get(name))
    return undefined;
  context.metastore.putDatabase({ ...database, userFunctions: withoutEntry(database.userFunctions, name) });
  return { hint: hintAt(written) };
}

/** If the statement creates something that was there before the script, takes that out of its way. */
export function clearEarlierRun(
  statement: Statement,
  context: StatementContext,
  start: Stage,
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
      const isOld = start.metastore.findDatabase(name.text) && context.metastore.findDatabase(name.text);
      return isOld ? { hint: hintAt({ name, span: name.span }), isDone: true } : undefined;
    }
    default:
      return undefined;
  }
}
