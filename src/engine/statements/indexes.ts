import type { Index, Table } from '../metastore/model.ts';
import type { AlterIndex } from '../syntax/tree/alter.ts';
import type { CreateIndex } from '../syntax/tree/create.ts';
import type { DropIndex } from '../syntax/tree/drop.ts';
import type { Name, QualifiedName } from '../syntax/tree/name.ts';
import { semanticError } from '../types/error.ts';
import type { StatementContext } from './context.ts';
import { ddlError, suggestion } from './errors.ts';
import { findTable, ignoresMissing, requireColumn, requireTable } from './lookup.ts';
import { listing, type Rows } from './rows.ts';

const COLUMNS = ['idx_name', 'tab_name', 'col_names', 'idx_tab_name', 'idx_type', 'comment'];

export function runCreateIndex(statement: CreateIndex, context: StatementContext): void {
  const table = requireTable(statement.table, context);
  const { text: name, span } = statement.name;
  if (table.view || table.temporary) throw ddlError('Index on a view or a temporary table is not supported.');
  if (findIndex(statement.name, table))
    throw ddlError(`Index ${name} already exists on table ${table.name}`, { span });
  const type = /compact|bitmap|aggregate/i.exec(statement.handler)?.[0].toLowerCase();
  if (!type) {
    throw semanticError(`class name provided for index handler not found: ${statement.handler}`, {
      explanation: "The kinds of index are 'COMPACT' and 'BITMAP'.",
    });
  }
  const index: Index = {
    name,
    type,
    columns: statement.columns.map((column) => requireColumn(column, table.storage.columns).name),
    tableName: statement.inTable?.name.text ?? `${table.database}__${table.name}_${name}__`,
    comment: statement.comment,
    properties: statement.indexProperties ?? new Map(),
  };
  context.metastore.putTable({ ...table, indexes: [...(table.indexes ?? []), index] });
  context.report({ kind: 'not-in-hive-3', feature: 'index' });
}

/** ALTER INDEX. An index has no data, so REBUILD does nothing. */
export function runAlterIndex(
  { name, table: tableName, action }: AlterIndex,
  context: StatementContext,
): void {
  const table = requireTable(tableName, context);
  const index = requireIndex(name, table);
  if (action.kind === 'rebuild') return;
  const changed = { ...index, properties: new Map([...index.properties, ...action.properties]) };
  context.metastore.putTable({
    ...table,
    indexes: table.indexes!.map((each) => (each === index ? changed : each)),
  });
}

export function runDropIndex(
  { name, table: tableName, ifExists }: DropIndex,
  context: StatementContext,
): void {
  if (!findIndex(name, findTable(tableName, context)) && ignoresMissing(ifExists, context)) return;
  const table = requireTable(tableName, context);
  const index = requireIndex(name, table);
  context.metastore.putTable({ ...table, indexes: table.indexes!.filter((each) => each !== index) });
}

export function runShowIndexes(name: QualifiedName, context: StatementContext): Rows {
  const table = requireTable(name, context);
  const rows = table.indexes?.map((index) => [
    index.name,
    table.name,
    index.columns.join(', '),
    index.tableName,
    index.type,
    index.comment ?? '',
  ]);
  return listing(COLUMNS, rows ?? []);
}

function findIndex({ text }: Name, table?: Table): Index | undefined {
  return table?.indexes?.find(({ name }) => name === text);
}

function requireIndex(name: Name, table: Table): Index {
  const index = findIndex(name, table);
  if (index) return index;
  const names = table.indexes?.map((each) => each.name) ?? [];
  throw semanticError(`Invalid index ${name.text}`, {
    code: 10003,
    ...suggestion(name, names, `SHOW INDEX ON ${table.name} lists its indexes.`),
  });
}
