import type { HealthReport } from '../engine/hadoop-commands.ts';
import type { ByteProgress, Done } from './files.ts';
import type { Watch } from './watch.ts';

export interface BackupSummary {
  readonly created: number;
  readonly files: number;
  readonly bytes: number;
  readonly tables: number;
  /** Worksheets and saved queries. */
  readonly scripts: number;
}

/** Bytes. Copies of a file share their space, but each is counted here. */
export interface Usage {
  readonly hdfs: number;
  readonly trash: number;
  readonly localDisk: number;
  /** What only checkpoints still hold, and beyond that, what only the undo history holds. */
  readonly checkpoints: number;
  readonly history: number;
  readonly largestFiles: readonly { readonly path: string; readonly size: number }[];
  /** There is a file, a table or a script that would be missed. */
  readonly hasWork: boolean;
}

/** The workspace as a whole. */
export interface Maintenance {
  /** One zip of all files, tables and documents. History, checkpoints and temporary tables are left out. */
  backup(watch?: Watch<ByteProgress>): Promise<Blob>;
  /** Rejects if it is not a backup that can be restored. */
  describeBackup(backup: Blob): Promise<BackupSummary>;
  /** Replaces all files and tables and adds the documents, in one step. It never replaces a script. */
  restore(backup: Blob, watch?: Watch<ByteProgress>): Promise<Done>;
  usage(): Promise<Usage>;
  /** `hdfs fsck`. It checks everything, and counts what lies below `path`. */
  check(path: string): Promise<HealthReport>;
}
