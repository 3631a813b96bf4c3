import type { FindingTally } from '../../formats/finding.ts';
import type { Hdfs } from '../../hdfs/hdfs.ts';
import type { Partition, Table } from '../../metastore/model.ts';
import type { Scan } from '../../plan/plan.ts';
import type { Workers } from '../parallel/pool.ts';
import type { ColumnCache } from './column-cache.ts';
import type { ScanProgress } from './progress.ts';
import type { TableFile } from './reading.ts';

/** What was amiss in the part of a file that a scan read. */
export interface FileReport {
  readonly file: TableFile;
  readonly tally: FindingTally;
  readonly headerLines: number;
  /** Whether all of the file was read. */
  finished: boolean;
}

/** What a scan came across. */
export interface ScanReport {
  readonly scan: Scan;
  /** How many files it had to read. */
  readonly listed: number;
  /** The size of those files. */
  readonly bytes: number;
  /** Those with findings, in the order of the table. */
  readonly files: readonly FileReport[];
  /** Whether all were read to their ends. */
  readonly complete: boolean;
}

/** What reading a table needs of the statement around it. */
export interface ScanContext {
  /** Absent if nobody is watching. */
  readonly progress?: ScanProgress;
  readonly log?: (message: string) => void;
  /** Absent if the engine's thread works alone. */
  readonly workers?: Workers;
  readonly hdfs: Hdfs;
  readonly cache: ColumnCache;
  /** In the order of their names. */
  readonly partitions: (table: Table) => readonly Partition[];
  readonly setting: (key: string) => string | undefined;
  /** Called when a scan ends, or is left early, but not when it fails. */
  readonly reportScan: (report: ScanReport) => Promise<void>;
  readonly checkpoint: () => Promise<void>;
}
