import { fileKindOf } from '../../formats/registry.ts';
import { isTransactional, qualifiedName, type Table } from '../../metastore/model.ts';
import type { QualifiedName } from '../../syntax/tree/name.ts';
import { type HiveErrorDetails, semanticError } from '../../types/error.ts';
import type { StatementContext } from '../context.ts';
import { ddlError } from '../errors.ts';
import { isValidName, requireDatabaseOf, resolveName, type TableName } from '../lookup.ts';

/** The name of a new table or view, if it may have it. */
export function checkedName(written: QualifiedName, context: StatementContext): TableName {
  requireDatabaseOf(written, context);
  const resolved = resolveName(written, context);
  if (isValidName(resolved.name)) return resolved;
  throw ddlError(
    `org.apache.hadoop.hive.ql.metadata.HiveException: [${resolved.name}]: is not a valid table name`,
    {
      span: written.span,
      explanation: 'A name is made of letters, digits and underscores.',
    },
  );
}

interface Creation {
  readonly ifNotExists: boolean;
  readonly temporary?: boolean;
  /** CREATE TABLE ... AS looks for the name before it runs, and so fails in other words. */
  readonly fromQuery?: boolean;
}

/** Whether the name is free. Unless the statement says IF NOT EXISTS, it has to be. */
export function isNameFree(
  written: QualifiedName,
  { ifNotExists, temporary = false, fromQuery = false }: Creation,
  context: StatementContext,
): boolean {
  const { database, name } = resolveName(written, context);
  if (!context.metastore.findTableAmong(temporary, database, name)) return true;
  if (ifNotExists) return false;
  const { start } = written.span;
  const details: HiveErrorDetails = {
    span: written.span,
    explanation: 'Drop it first to start afresh, or write IF NOT EXISTS to keep it as it is.',
    fix: { kind: 'edit', label: 'Add IF NOT EXISTS', span: { start, end: start }, text: 'IF NOT EXISTS ' },
  };
  throw fromQuery
    ? semanticError(
        `org.apache.hadoop.hive.ql.parse.SemanticException: Table already exists: ${database}.${name}`,
        details,
      )
    : ddlError(`AlreadyExistsException(message:Table ${name} already exists)`, details);
}

/** The property EXTERNAL is how Hive records a table's kind, and setting it changes the kind. */
export function withKindOfProperties(table: Table): Table {
  const flag = table.properties.get('EXTERNAL');
  if (table.view || flag === undefined) return table;
  return { ...table, kind: flag.toLowerCase() === 'true' ? 'external' : 'managed' };
}

export function checkTransactional(table: Table): void {
  if (!isTransactional(table)) return;
  if (table.kind === 'external') {
    throw ddlError(
      `MetaException(message:${qualifiedName(table)} cannot be declared transactional because it's an external table)`,
    );
  }
  const isInsertOnly = table.properties.get('transactional_properties')?.toLowerCase() === 'insert_only';
  if (isInsertOnly || fileKindOf(table.storage.inputFormat) === 'orc') return;
  throw ddlError(
    `MetaException(message:The table must be stored using an ACID compliant format (such as ORC): ${qualifiedName(table)})`,
    { explanation: 'Write STORED AS ORC before TBLPROPERTIES.' },
  );
}
