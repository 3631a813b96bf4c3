import type { Plan } from '../../plan/plan.ts';

/** One branch of an INSERT, analysed and ready to run. */
export interface PlannedWrite {
  /** The table, partition or directory that it writes. */
  readonly output: string;
  /** Whether the rows name their partitions. */
  readonly isDynamic?: boolean;
  readonly plan: Plan;
  /** Runs the query and writes its files out of sight. Gives the step that puts them in place. */
  stage(): Promise<() => Promise<void>>;
}
