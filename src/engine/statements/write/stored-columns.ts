import type { Table } from '../../metastore/model.ts';
import { newColumn } from '../../plan/columns.ts';
import type { Scan } from '../../plan/plan.ts';

/** Reads all that a table's files hold. */
export function scanOfStoredColumns(table: Table): Scan {
  const columns = table.storage.columns.map(({ name, type }, index) => ({
    column: newColumn(name, type),
    origin: { kind: 'stored' as const, index },
  }));
  return { kind: 'scan', table, alias: table.name, columns, partitionColumns: [] };
}
