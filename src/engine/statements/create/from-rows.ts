import type { Batches } from '../../execution/context.ts';
import { newColumn } from '../../plan/columns.ts';
import type { CreateTable } from '../../syntax/tree/create.ts';
import { semanticError } from '../../types/error.ts';
import type { StatementContext } from '../context.ts';
import { requireTable } from '../lookup.ts';
import { dataFiles } from '../table-files.ts';
import { publish } from '../write/publish.ts';
import { TableWriter } from '../write/table-writer.ts';
import { runCreateTable } from './table.ts';

/** A CREATE TABLE whose rows come from outside the engine, where CREATE TABLE ... AS has a query. */
interface CreateTableFromRows extends CreateTable {
  /** Called once for each attempt. */
  readonly suppliedRows: () => Batches;
}

export function hasSuppliedRows(statement: CreateTable): statement is CreateTableFromRows {
  return 'suppliedRows' in statement;
}

export async function runCreateTableFromRows(
  statement: CreateTableFromRows,
  context: StatementContext,
): Promise<void> {
  await runCreateTable(statement, context);
  const table = requireTable(statement.table, context);
  const { location } = table.storage;
  if (dataFiles(location, context.hdfs).length > 0) {
    throw semanticError(`The table's folder ${location} already holds files`, {
      explanation: 'The new rows would replace them. Move them away, or choose another name.',
    });
  }
  const columns = table.storage.columns.map(({ name, type }) => newColumn(name, type));
  const destination = { table, fixed: [], overwrite: true };
  const writer = new TableWriter(
    destination,
    { batches: statement.suppliedRows(), columns, values: columns },
    context,
  );
  await publish(await writer.stage(), destination, context);
}
