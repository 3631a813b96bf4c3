import { isWithin, joinPath, relativePath } from '../../hdfs/path.ts';
import {
  isTransactional,
  type Properties,
  qualifiedName,
  type Storage,
  type Table,
} from '../../metastore/model.ts';
import type { Name, QualifiedName } from '../../syntax/tree/name.ts';
import { semanticError } from '../../types/error.ts';
import type { StatementContext } from '../context.ts';
import { withSerdeColumns } from '../create/columns.ts';
import { checkedName, checkTransactional, withKindOfProperties } from '../create/table-rules.ts';
import { redirectForeignKeys } from '../drop.ts';
import { ddlError, suggestion } from '../errors.ts';
import { resolveName } from '../lookup.ts';
import { withoutEntry } from '../session-state.ts';
import { defaultTableLocation } from '../table-files.ts';

export async function withProperties(
  table: Table,
  added: Properties,
  context: StatementContext,
): Promise<Table> {
  const changed = withKindOfProperties({ ...table, properties: new Map([...table.properties, ...added]) });
  checkStillTransactional(table, changed);
  if (added.has('external') && !added.has('EXTERNAL')) {
    context.report({ kind: 'external-in-lower-case', table });
  }
  return [...added.keys()].some((key) => key.startsWith('avro.schema.'))
    ? withSerdeColumns(changed, context)
    : changed;
}

export function withoutProperties(table: Table, keys: readonly string[], ifExists: boolean): Table {
  const missing = keys.find((key) => !table.properties.has(key));
  if (missing !== undefined && !ifExists) {
    throw semanticError(`The following property ${missing} does not exist in ${table.name}`, {
      code: 10215,
      explanation: 'UNSET TBLPROPERTIES IF EXISTS passes over a property that is not set.',
    });
  }
  const kind = table.kind === 'external' && keys.includes('EXTERNAL') ? 'managed' : table.kind;
  const changed = { ...table, kind, properties: withoutEntry(table.properties, ...keys) };
  checkStillTransactional(table, changed);
  return changed;
}

function checkStillTransactional(before: Table, after: Table): void {
  if (isTransactional(before) && !isTransactional(after)) {
    throw ddlError(
      `Unable to alter table. TBLPROPERTIES with 'transactional'='true' cannot be unset: ${qualifiedName(before)}`,
      {
        explanation: 'Copy the rows into a new table with CREATE TABLE ... AS SELECT.',
      },
    );
  }
  checkTransactional(after);
}

export function dropConstraint(table: Table, name: Name): Table {
  const before = table.constraints ?? [];
  const constraints = before.filter((constraint) => constraint.name !== name.text);
  if (constraints.length < before.length) return { ...table, constraints };
  throw ddlError(
    `InvalidObjectException(message:The constraint: ${name.text} does not exist for the associated table: ${qualifiedName(table)})`,
    suggestion(
      name,
      before.map((constraint) => constraint.name),
      `DESCRIBE FORMATTED ${table.name} lists its constraints.`,
    ),
  );
}

/** A managed table takes its folder along, unless it was given a LOCATION. */
export function renameTable(table: Table, to: QualifiedName, context: StatementContext): void {
  const { hdfs, metastore } = context;
  const { database } = resolveName(to, context);
  if (!metastore.findDatabase(database)) {
    throw ddlError(`Unable to alter table. Database ${database} does not exist`, {
      span: to.span,
      explanation: 'SHOW DATABASES lists those there are.',
    });
  }
  const target = checkedName(to, context);
  if (qualifiedName(target) === qualifiedName(table)) return;
  if (metastore.findTableAmong(table.temporary === true, target.database, target.name)) {
    throw ddlError(`Unable to alter table. new table ${qualifiedName(target)} already exists`, {
      span: to.span,
    });
  }
  const homeOf = ({ database, name }: typeof target): string =>
    defaultTableLocation(metastore.findDatabase(database)!, { name }, context);
  const from = table.storage.location;
  const location = table.kind === 'managed' && from === homeOf(table) ? homeOf(target) : from;
  if (location !== from && hdfs.stat(location)) {
    throw ddlError(
      `Unable to alter table. New location for this table ${qualifiedName(target)} already exists : ${location}`,
    );
  }
  if (location !== from && hdfs.stat(from)) hdfs.rename(from, location);
  const moved = (storage: Storage): Storage => {
    if (location === from || !isWithin(storage.location, from)) return storage;
    return {
      ...storage,
      location:
        storage.location === from ? location : joinPath(location, relativePath(storage.location, from)),
    };
  };
  const renamed = { ...table, ...target, storage: moved(table.storage) };
  for (const partition of metastore.partitions(table))
    metastore.putPartition(renamed, { ...partition, storage: moved(partition.storage) });
  metastore.deleteTable(table);
  metastore.putTable(renamed);
  redirectForeignKeys(table, qualifiedName(renamed), context);
}
