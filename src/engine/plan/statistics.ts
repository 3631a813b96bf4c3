import type { Scan } from './plan.ts';

export interface ColumnStatistics {
  /** As `types/value.ts` holds them, for the types that are held as numbers. */
  readonly min?: number;
  readonly max?: number;
  readonly distinct?: number;
}

/** Estimates. They steer the optimiser's choices and never change an answer. */
interface TableStatistics {
  readonly rows: number;
  /** What is known of a stored column, by its position. */
  column(index: number): ColumnStatistics | undefined;
}

/** Gives the statistics of the partitions that a scan reads. It is called at each run, and only where sizes matter. */
export type Statistics = (scan: Scan) => TableStatistics;
