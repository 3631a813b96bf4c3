import { isInformationSchema } from '../metastore/information-schema.ts';
import type { Database, Table } from '../metastore/model.ts';
import type { Name, QualifiedName } from '../syntax/tree/name.ts';
import { HiveError, runFix, semanticError } from '../types/error.ts';
import type { Field } from '../types/type.ts';
import { enumerate } from '../types/wording.ts';
import type { StatementContext } from './context.ts';
import { suggestion } from './errors.ts';

export type TableName = Pick<Table, 'database' | 'name'>;

/** Hive takes `database.table` within one pair of backticks as two names. */
export function resolveName({ database, name }: QualifiedName, context: StatementContext): TableName {
  const parts = name.text.split('.');
  if (!database && parts.length === 2) return { database: parts[0]!, name: parts[1]! };
  return { database: database?.text ?? context.database, name: name.text };
}

interface Use {
  /** The statement removes or replaces rows, so no fix may aim it at a name that Skep has only guessed. */
  readonly discardsRows?: boolean;
}

function refusal(error: HiveError, { discardsRows }: Use): HiveError {
  const { headline, code, span, explanation } = error;
  return discardsRows ? new HiveError(headline, { code, span, explanation }) : error;
}

export function requireDatabase(
  name: Pick<Name, 'text' | 'span'>,
  context: StatementContext,
  use: Use = {},
): Database {
  const database = context.metastore.findDatabase(name.text);
  if (!database) throw refusal(databaseNotFound(name, context), use);
  return database;
}

function databaseNotFound(name: Pick<Name, 'text' | 'span'>, context: StatementContext): HiveError {
  if (isInformationSchema(name.text, context.metastore))
    return semanticError(`${name.text} is built in, and can only be queried`, { span: name.span });
  const names = context.metastore.databaseNames();
  return semanticError(`Database does not exist: ${name.text}`, {
    code: 10072,
    ...suggestion(name, names, `The databases are ${enumerate(names)}.`),
  });
}

/** The name of a database that can be read: a stored one, or `information_schema`. */
export function requireReadableDatabase(
  name: Pick<Name, 'text' | 'span'>,
  context: StatementContext,
): string {
  return isInformationSchema(name.text, context.metastore) ? name.text : requireDatabase(name, context).name;
}

/** The database that a table's name is in. */
export function requireDatabaseOf(name: QualifiedName, context: StatementContext): Database {
  const text = resolveName(name, context).database;
  return requireDatabase({ text, span: (name.database ?? name).span }, context);
}

export function findTable(name: QualifiedName, context: StatementContext): Table | undefined {
  const resolved = resolveName(name, context);
  return context.metastore.findTable(resolved.database, resolved.name);
}

export function requireTable(name: QualifiedName, context: StatementContext, use: Use = {}): Table {
  const table = findTable(name, context);
  if (!table) throw refusal(tableNotFound(name, context), use);
  return table;
}

/** As `requireTable`, but it may also be a view of `information_schema`. */
export function requireReadableTable(name: QualifiedName, context: StatementContext): Table {
  const resolved = resolveName(name, context);
  return context.catalog.findTable(resolved.database, resolved.name) ?? requireTable(name, context);
}

export function tableNotFound(written: QualifiedName, context: StatementContext): HiveError {
  const { metastore } = context;
  const { database, name } = resolveName(written, context);
  const headline = `Table not found ${written.database ? `${database}.` : ''}${name}`;
  const home = metastore.databaseNames().find((other) => metastore.findTable(other, name));
  if (home !== undefined) {
    return semanticError(headline, {
      code: 10001,
      span: written.span,
      explanation: `There is a ${name} in the database ${home}, but not in ${database}.`,
      fix: written.database ? undefined : runFix(`USE ${home}`),
    });
  }
  const otherwise = `The database ${database} has no table of that name; SHOW TABLES lists those it has.`;
  return semanticError(headline, {
    code: 10001,
    ...suggestion(written.name, metastore.tableNames(database), otherwise),
  });
}

export function requireColumn(name: Name, columns: readonly Field[]): Field {
  const column = columns.find((candidate) => candidate.name === name.text);
  if (column) return column;
  const names = columns.map((candidate) => candidate.name);
  throw semanticError(`Invalid column reference '${name.written}'`, {
    code: 10002,
    ...suggestion(name, names, `The columns that can be named here are ${enumerate(names)}.`),
  });
}

/** Whether a database or a table may be given this name. */
export function isValidName(name: string): boolean {
  return /^[\w/]{1,255}$/.test(name);
}

/** Whether a DROP passes over something that is not there. By default Hive's does, even without IF EXISTS. */
export function ignoresMissing(ifExists: boolean, { settings }: StatementContext): boolean {
  return ifExists || settings.isOn('hive.exec.drop.ignorenonexistent');
}
