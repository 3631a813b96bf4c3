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

/** Of the partitions that a scan reads. Asked only of plans in which sizes matter, but at each run. */
export type Statistics = (scan: Scan) => TableStatistics;
