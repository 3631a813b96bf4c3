import { functionOfClass } from '../functions/java-classes/classes.ts';
import { findFunction } from '../functions/registry.ts';
import type { CreateFunction } from '../syntax/tree/create.ts';
import type { DropFunction } from '../syntax/tree/drop.ts';
import { executionError, semanticError } from '../types/error.ts';
import type { StatementContext } from './context.ts';
import { ignoresMissing, requireDatabaseOf, resolveName } from './lookup.ts';
import { withoutEntry } from './session-state.ts';

/** A class that Skep lacks is listed too, so that the script goes on. A query that calls it is refused. */
export function runCreateFunction(
  { name: written, temporary, className }: CreateFunction,
  context: StatementContext,
): void {
  const { name } = resolveName(written, context);
  if (temporary) {
    if (written.database)
      throw semanticError('Temporary function cannot be created with a qualified name.', {
        span: written.span,
      });
    context.session.functions = new Map(context.session.functions).set(name, className);
  } else {
    const database = requireDatabaseOf(written, context);
    if (database.functions?.has(name)) {
      throw executionError(
        `return code 1 from org.apache.hadoop.hive.ql.exec.FunctionTask. AlreadyExistsException(message:Function ${name} already exists)`,
      );
    }
    context.metastore.putDatabase({
      ...database,
      functions: new Map(database.functions).set(name, className),
    });
  }
  if (!functionOfClass(className)) context.report({ kind: 'java-function', name, className });
}

export function runDropFunction(statement: DropFunction, context: StatementContext): void {
  const { session, metastore } = context;
  const { database: home, name } = resolveName(statement.name, context);
  const { span } = statement.name;
  const database = statement.temporary ? undefined : metastore.findDatabase(home);
  if (statement.temporary && session.userFunctions.has(name)) {
    session.userFunctions = withoutEntry(session.userFunctions, name);
  } else if (statement.temporary && session.functions.has(name)) {
    session.functions = withoutEntry(session.functions, name);
  } else if (database?.userFunctions?.has(name)) {
    metastore.putDatabase({ ...database, userFunctions: withoutEntry(database.userFunctions, name) });
  } else if (database?.functions?.has(name)) {
    metastore.putDatabase({ ...database, functions: withoutEntry(database.functions, name) });
  } else if (!statement.name.database && findFunction(name)) {
    throw semanticError(`Cannot drop native function ${name}`, { code: 10301, span });
  } else if (!ignoresMissing(statement.ifExists, context)) {
    throw semanticError(`Invalid function ${name}`, { code: 10011, span });
  }
}
