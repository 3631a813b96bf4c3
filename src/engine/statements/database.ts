import { joinPath } from '../hdfs/path.ts';
import { moveToTrash } from '../hdfs/trash.ts';
import { DEFAULT_DATABASE } from '../metastore/defaults.ts';
import type { Database, Table } from '../metastore/model.ts';
import type { AlterDatabase } from '../syntax/tree/alter.ts';
import type { CreateDatabase } from '../syntax/tree/create.ts';
import type { DropDatabase } from '../syntax/tree/drop.ts';
import type { Name } from '../syntax/tree/name.ts';
import type { Use } from '../syntax/tree/statement.ts';
import { HiveError, runFix } from '../types/error.ts';
import { enumerate } from '../types/wording.ts';
import { renameTable } from './alter/table.ts';
import type { StatementContext } from './context.ts';
import { removeTable } from './drop.ts';
import { ddlError } from './errors.ts';
import { analyzeText } from './internal-query.ts';
import { isValidName, requireDatabase, requireReadableDatabase } from './lookup.ts';
import { folderName, isSpared, warehouseDirectory } from './table-files.ts';
import { type DropContext, trashingWith } from './trash/dropped.ts';

export function runUse({ database }: Use, context: StatementContext): void {
  context.session.database = requireReadableDatabase(database, context);
}

export function runCreateDatabase(statement: Omit<CreateDatabase, 'kind'>, context: StatementContext): void {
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
  const database = {
    name,
    location: hdfs.makeDirectory(location).path,
    managedLocation: statement.managedLocation && hdfs.makeDirectory(statement.managedLocation.value).path,
    owner: context.user,
    comment: statement.comment,
    properties: statement.properties ?? new Map(),
  };
  metastore.putDatabase(checkedFolders(database));
}

function checkedFolders(database: Database): Database {
  if (database.managedLocation !== database.location) return database;
  throw ddlError('Managed and external locations for database cannot be the same', {
    explanation: 'Without MANAGEDLOCATION, all tables lie under the one LOCATION.',
  });
}

function foldersOf({ location, managedLocation }: Database): string[] {
  return managedLocation === undefined ? [location] : [location, managedLocation];
}

export function runAlterDatabase({ name, action }: AlterDatabase, context: StatementContext): void {
  const database = requireDatabase(name, context);
  const put = (change: Partial<Database>): void =>
    context.metastore.putDatabase(checkedFolders({ ...database, ...change }));
  switch (action.kind) {
    case 'set-properties':
      return put({ properties: new Map([...database.properties, ...action.properties]) });
    case 'set-owner':
      return put({ owner: action.owner.written, ownerKind: action.principal });
    case 'rename':
      return renameDatabase(name, action.to, context);
    case 'set-location':
      // Only tables made from now on go there.
      return put({ location: context.hdfs.resolve(action.location.value) });
    case 'set-managed-location':
      return put({ managedLocation: context.hdfs.resolve(action.location.value) });
  }
}

/** Hive has no such statement. This does at once what people do there by hand: make a new one, and move each table. */
function renameDatabase(from: Name, to: Name, context: StatementContext): void {
  const { metastore } = context;
  const { span } = to;
  const database = requireDatabase(from, context);
  if (database.name === DEFAULT_DATABASE)
    throw ddlError('MetaException(message:Can not rename default database)');
  const working = metastore.tables(from.text).filter((table) => table.view && viewWorks(table, context));
  runCreateDatabase({ name: to, ifNotExists: false, span }, context);
  metastore.putDatabase({ ...database, name: to.text, location: metastore.findDatabase(to.text)!.location });
  // A move may change another table's foreign keys, so each is read afresh.
  for (const { name, temporary = false } of metastore.tables(from.text)) {
    const table = metastore.findTableAmong(temporary, from.text, name)!;
    const view = table.view?.database === from.text ? { ...table.view, database: to.text } : table.view;
    renameTable(
      { ...table, view },
      { database: to, name: { text: name, written: name, span }, span },
      context,
    );
  }
  // The folder of the managed tables now belongs to the new name.
  dropDatabase({ ...database, managedLocation: undefined }, context);
  if (context.database === from.text) context.session.database = to.text;
  const broken = working.find(
    ({ name }) => !viewWorks(metastore.findTableAmong(false, to.text, name)!, context),
  );
  if (broken) {
    throw ddlError(`The view ${broken.name} names the database ${from.text} in its query`, {
      explanation:
        'It would stop working. Drop it first, and create it again afterwards. Nothing was changed.',
    });
  }
  context.report({ kind: 'not-in-hive-3', feature: 'rename-database' });
}

function viewWorks({ view }: Table, context: StatementContext): boolean {
  try {
    analyzeText(view!.query, context, { database: view!.database });
    return true;
  } catch (error) {
    if (error instanceof HiveError) return false;
    throw error;
  }
}

export function runDropDatabase(
  { name, ifExists, cascade }: Omit<DropDatabase, 'kind'>,
  context: StatementContext,
): void {
  const { metastore } = context;
  if (ifExists && !metastore.findDatabase(name.text)) return;
  const database = requireDatabase(name, context, { discardsRows: true });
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
  dropDatabase(database, context);
  if (context.database === database.name) context.session.database = DEFAULT_DATABASE;
}

/** With its tables. The trash keeps their definitions with the files. */
export function dropDatabase(database: Database, context: DropContext): void {
  const { hdfs, metastore } = context;
  const all = metastore.tables(database.name);
  const tables = all
    .filter(({ temporary }) => !temporary)
    .map((table) => ({ table, partitions: metastore.partitions(table) }));
  trashingWith({ scope: 'database', database, tables }, context, () => {
    // Hive removes the whole folder, even with an external table's files in it.
    // The outer one goes first, should one lie in the other.
    for (const folder of foldersOf(database).sort()) {
      if (hdfs.stat(folder) && !isSpared(folder, otherLocations(database, context), context))
        moveToTrash(hdfs, folder);
    }
    for (const table of all) removeTable(table, context);
  });
  metastore.deleteDatabase(database.name);
}

/** Where the other databases and their tables lie. */
function otherLocations({ name }: Database, { metastore }: DropContext): string[] {
  return metastore
    .databaseNames()
    .filter((other) => other !== name)
    .flatMap((other) => [
      ...foldersOf(metastore.findDatabase(other)!),
      ...metastore.tables(other).map(({ storage }) => storage.location),
    ]);
}
