import type { HealthReport } from '../engine/hadoop-commands.ts';
import type { ByteProgress, Done } from './files.ts';
import type { Watch } from './watch.ts';

export interface BackedUpLab {
  readonly edition: string;
  readonly title: string;
  readonly passedSteps: number;
  readonly openedAt: number;
}

/** A lab has a workspace of its own, so it lies in a backup as a backup. */
export interface LabBackup extends BackedUpLab {
  /** The text of the lab file. */
  readonly file: string;
  readonly workspace: Blob;
}

export interface BackupSummary {
  readonly created: number;
  readonly files: number;
  readonly bytes: number;
  readonly tables: number;
  /** Worksheets and saved queries. */
  readonly scripts: number;
  readonly checkpoints: number;
  readonly labs: readonly BackedUpLab[];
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
  /** One zip of all files, tables, checkpoints and documents, and of these labs. History and temporary tables are left out. */
  backup(labs?: readonly LabBackup[], watch?: Watch<ByteProgress>): Promise<Blob>;
  readLab(backup: Blob, edition: string): Promise<LabBackup | undefined>;
  /** Rejects if it is not a backup that can be restored. */
  describeBackup(backup: Blob): Promise<BackupSummary>;
  /** Replaces all files, tables and settings, in one step. Scripts and checkpoints are added, and labs left out. */
  restore(backup: Blob, watch?: Watch<ByteProgress>): Promise<Done>;
  usage(): Promise<Usage>;
  /** `hdfs fsck`. It checks everything, and counts what lies below `path`. */
  check(path: string): Promise<HealthReport>;
}
