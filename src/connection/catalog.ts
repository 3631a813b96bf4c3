import type { Database, Partition, Table } from '../engine/catalog.ts';
import type { FoundFunction } from '../engine/language.ts';
import type { SessionState } from '../engine/running.ts';
import type { Field } from '../engine/values.ts';

export interface TableSummary {
  readonly name: string;
  readonly kind: Table['kind'];
  readonly temporary: boolean;
  readonly columns: readonly Field[];
  readonly partitionColumns: readonly Field[];
}

/** All that decides what a statement of the main session means. It holds no partition and no data. */
export interface CatalogSnapshot {
  readonly databases: readonly Database[];
  /** The temporary ones too. */
  readonly tables: readonly Table[];
  readonly session: Pick<SessionState, 'user' | 'database'> &
    Partial<Pick<SessionState, 'settings' | 'variables' | 'userFunctions' | 'functions'>>;
}

/** Lists are in name order. Asking about a database or table that is not there gives nothing. */
export interface Catalog {
  listDatabases(): Promise<string[]>;
  listTables(database: string): Promise<TableSummary[]>;
  describeTable(database: string, table: string): Promise<Table | undefined>;
  listPartitions(database: string, table: string): Promise<Partition[]>;
  /** Macros and functions in JavaScript: the temporary ones, then each database's, oldest first. */
  listFunctions(): Promise<FoundFunction[]>;
  snapshot(): Promise<CatalogSnapshot>;
}
