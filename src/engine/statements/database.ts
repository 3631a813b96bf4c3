import { joinPath } from '../hdfs/path.ts';
import { moveToTrash } from '../hdfs/trash.ts';
import type { Database } from '../metastore/model.ts';
import type { AlterDatabase } from '../syntax/tree/alter.ts';
import type { CreateDatabase } from '../syntax/tree/create.ts';
import type { DropDatabase } from '../syntax/tree/drop.ts';
import type { Use } from '../syntax/tree/statement.ts';
import type { StatementContext } from './context.ts';
import { dropTable } from './drop.ts';
import { ddlError, enumerate, runFix } from './errors.ts';
import { isValidName, requireDatabase } from './lookup.ts';
import { DEFAULT_DATABASE } from './session-state.ts';
import { folderName, isSpared, warehouseDirectory } from './table-files.ts';

export function runUse({ database }: Use, context: StatementContext): void {
  context.session.database = requireDatabase(database, context).name;
}

export function runCreateDatabase(statement: CreateDatabase, context: StatementContext): void {
  const { text: name, span } = statement.name;
  const { hdfs, metastore } = context;
  if (!isValidName(name)) {
    throw ddlError(`InvalidObjectException(message:${name} is not a valid database name)`, {
      span,
      explanation: 'A name is made of letters, digits and underscores.',
    });
  }
  if (metastore.findDatabase(name)) {
    if (statement.ifNotExists) return;
    throw ddlError(`Database ${name} already exists`, {
      span,
      explanation: 'CREATE DATABASE IF NOT EXISTS lets a script run a second time.',
      fix: runFix(`USE ${name}`),
    });
  }
  const location =
    statement.location?.value ?? joinPath(warehouseDirectory(context), `${folderName(name)}.db`);
  metastore.putDatabase({
    name,
    location: hdfs.makeDirectory(location).path,
    owner: context.user,
    comment: statement.comment,
    properties: statement.properties ?? new Map(),
  });
}

export function runAlterDatabase({ name, action }: AlterDatabase, context: StatementContext): void {
  const database = requireDatabase(name, context);
  const put = (change: Partial<Database>): void => context.metastore.putDatabase({ ...database, ...change });
  switch (action.kind) {
    case 'set-properties':
      return put({ properties: new Map([...database.properties, ...action.properties]) });
    case 'set-owner':
      return put({ owner: action.owner.written });
    case 'set-location':
      // Only tables made from now on go there.
      return put({ location: context.hdfs.resolve(action.location.value) });
  }
}

export function runDropDatabase({ name, ifExists, cascade }: DropDatabase, context: StatementContext): void {
  const { hdfs, metastore } = context;
  if (ifExists && !metastore.findDatabase(name.text)) return;
  const database = requireDatabase(name, context);
  if (database.name === DEFAULT_DATABASE)
    throw ddlError('MetaException(message:Can not drop default database)');
  const tables = metastore.tables(database.name);
  if (tables.length > 0 && !cascade) {
    throw ddlError(
      `InvalidOperationException(message:Database ${database.name} is not empty. One or more tables exist.)`,
      {
        span: name.span,
        explanation: `It holds ${enumerate(tables.map((table) => table.name))}. Add CASCADE to drop them with it.`,
      },
    );
  }
  // Hive removes the whole folder, even with an external table's files in it.
  if (
    hdfs.stat(database.location) &&
    !isSpared(database.location, otherLocations(database, context), context)
  ) {
    moveToTrash(hdfs, database.location);
  }
  for (const table of tables) dropTable(table, context);
  metastore.deleteDatabase(database.name);
  if (context.database === database.name) context.session.database = DEFAULT_DATABASE;
}

/** Where the other databases and their tables lie. */
function otherLocations({ name }: Database, { metastore }: StatementContext): string[] {
  return metastore
    .databaseNames()
    .filter((other) => other !== name)
    .flatMap((other) => [
      metastore.findDatabase(other)!.location,
      ...metastore.tables(other).map(({ storage }) => storage.location),
    ]);
}
