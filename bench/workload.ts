/** A table that both engines load from the same delimited file. */
export interface BenchTable {
  readonly name: string;
  /** In DDL that both engines understand. */
  readonly columns: readonly string[];
  readonly delimiter: string;
  /** The table whose file it reads, if not its own. */
  readonly source?: string;
}

export interface BenchQuery {
  readonly name: string;
  readonly sql: string;
  /** DuckDB's spelling, where it differs. */
  readonly duckdb?: string;
  /** For a statement that gives no rows: a query whose answer shows what it did. It is not timed. */
  readonly check?: Pick<BenchQuery, 'sql' | 'duckdb'>;
  /** Rows may come in any order, so they are sorted before they are compared. */
  readonly unordered?: boolean;
}

export interface Workload {
  readonly tables: readonly BenchTable[];
  /** Run by both engines after the tables are loaded. */
  readonly setup?: readonly string[];
  readonly queries: readonly BenchQuery[];
}

/** `columns` have a comma and a space between them. */
export function table(name: string, columns: string, delimiter = ','): BenchTable {
  return { name, delimiter, columns: columns.split(/,\s+/) };
}
