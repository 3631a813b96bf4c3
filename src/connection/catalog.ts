import type { Partition, Table } from '../engine/metastore/model.ts';
import type { Field } from '../engine/types/type.ts';

export interface TableSummary {
  readonly name: string;
  readonly kind: Table['kind'];
  readonly temporary: boolean;
  readonly columns: readonly Field[];
  readonly partitionColumns: readonly Field[];
}

/** Lists are in name order. Asking about a database or table that is not there gives nothing. */
export interface Catalog {
  listDatabases(): Promise<string[]>;
  listTables(database: string): Promise<TableSummary[]>;
  describeTable(database: string, table: string): Promise<Table | undefined>;
  listPartitions(database: string, table: string): Promise<Partition[]>;
}
