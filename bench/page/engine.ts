import type { BenchQuery, BenchTable } from '../workload.ts';

export type Rows = (string | null)[][];

/** A whole result, held in the engine's worker. */
export interface Answer {
  readonly rowCount: number;
  rows(start: number, end: number): Promise<Rows>;
  release(): Promise<void>;
}

/** An engine in a worker of its own. Each call resolves once the work is done and its first rows are on the page. */
export interface Engine {
  load(table: BenchTable, file: File): Promise<void>;
  query(query: Pick<BenchQuery, 'sql' | 'duckdb'>): Promise<Answer>;
  /** The bytes that it holds. */
  memory(): Promise<number>;
  close(): Promise<void>;
}
