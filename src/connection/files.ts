import type { DeletionSummary, FileStatus, Restoration } from '../engine/file-system.ts';
import type { DfsResult } from '../engine/hadoop-commands.ts';
import type { Field } from '../engine/values.ts';
import type { TextRow } from './queries.ts';
import type { Watch } from './watch.ts';

/** A file to store or, without data, a folder. */
export interface Upload {
  readonly path: string;
  readonly data?: Blob;
}

/** What to do about a name that is taken. A file that is replaced goes to the trash. */
export type NameClash = 'refuse' | 'replace' | 'keep-both';

export interface ByteProgress {
  readonly done: number;
  readonly total: number;
}

export interface Done {
  /** The step in the history that takes it back. */
  readonly step: string;
}

export interface Transfer {
  readonly from: string;
  /** The exact new path. */
  readonly to: string;
}

export interface PermissionChange {
  readonly mode?: number;
  /** Permission bits to set and to clear. Each file keeps its others. */
  readonly grant?: number;
  readonly revoke?: number;
  readonly owner?: string;
  readonly group?: string;
}

export interface Unpacked {
  /** The new file or folder. */
  readonly entry: FileStatus;
  /** The names of symbolic links and the like, which HDFS cannot hold. */
  readonly skipped: readonly string[];
}

export interface TableReader {
  /** `database.table` */
  readonly table: string;
  /** `folder`: a path is, or holds, the folder of the table or of a partition. `file`: it lies in one. */
  readonly reads: 'folder' | 'file';
}

/** One run of `hdfs dfs`. */
export interface DfsCall {
  readonly args: readonly string[];
  readonly user: string;
  /** Where relative local paths start, as a `file://` path. */
  readonly localDirectory: string;
  readonly input?: Blob;
}

/** The start of a file in a format that carries its own schema. */
export interface TablePreview {
  readonly format: string;
  readonly columns: readonly Field[];
  readonly rows: readonly TextRow[];
  /** More rows follow. */
  readonly truncated: boolean;
}

/**
 * HDFS and the simulated local disk (`file:///`), as the main session's user. Each call that writes is one
 * transaction and one step in the history, and makes missing parents. A refusal rejects with a `HiveError` in Hadoop's words.
 */
export interface Files {
  stat(path: string): Promise<FileStatus | undefined>;
  list(directory: string): Promise<FileStatus[]>;
  /** What lies anywhere below `directory` and has the text, or matches the glob, in its name. */
  search(directory: string, text: string, limit: number): Promise<FileStatus[]>;
  /** Which of these paths exist. */
  existing(paths: readonly string[]): Promise<FileStatus[]>;
  /** The files, on both disks, that hold this version of some bytes: one file and its copies. */
  withContent(contentId: string): Promise<FileStatus[]>;
  tablesReading(paths: readonly string[]): Promise<TableReader[]>;
  read(path: string, start: number, end: number): Promise<Uint8Array>;
  /** The whole file, without reading it into memory. */
  download(path: string): Promise<Blob>;
  /** Nothing unless the file is ORC, Parquet or Avro. */
  previewTable(path: string, rowLimit: number): Promise<TablePreview | undefined>;

  upload(uploads: readonly Upload[], clash: NameClash, watch?: Watch<ByteProgress>): Promise<Done>;
  /** Replaces a file's bytes, unless it has changed since it had `contentId`. */
  save(path: string, data: Blob, contentId: string): Promise<FileStatus>;
  /** As a shell's `>` and `>>` do: what is replaced is gone. */
  write(path: string, data: Blob, mode: 'replace' | 'append'): Promise<void>;
  /** Refuses a name that is taken. */
  createFolder(path: string): Promise<void>;
  move(transfers: readonly Transfer[], clash: NameClash): Promise<Done>;
  copy(transfers: readonly Transfer[], clash: NameClash): Promise<Done>;
  concatenate(sources: readonly string[], path: string): Promise<FileStatus>;
  setPermissions(paths: readonly string[], change: PermissionChange, recursive: boolean): Promise<void>;
  /** Returns the paths in the trash. What is already there, or on the local disk, is deleted for good. */
  trash(paths: readonly string[]): Promise<string[]>;
  /** What a trash folder holds, newest first, and after that the dropped views and EXTERNAL tables. */
  deletions(trash: string): Promise<DeletionSummary[]>;
  /** The paths, tables and the like that stand where `restore` would put things. */
  obstaclesToRestore(paths: readonly string[]): Promise<string[]>;
  /** Puts back the deletions at or below these paths of the trash. It refuses a name that is taken, unless told. */
  restore(paths: readonly string[], clash?: NameClash): Promise<Restoration & Done>;
  /** Deletes for good what went to the trash as these paths, but no other deletion that lies inside them. */
  purge(paths: readonly string[]): Promise<Done>;
  /** Past the trash. */
  delete(paths: readonly string[]): Promise<Done>;

  /** Unlike the other calls, it keeps what it did for some paths when others fail, as Hadoop does. */
  dfs(call: DfsCall): Promise<DfsResult>;

  /** Files and whole folders, each under its own name or, if another has that, a copy's. */
  zip(paths: readonly string[], watch?: Watch<ByteProgress>): Promise<Blob>;
  /** Unpacks a zip, tar or compressed file beside itself, under a free name. One that is handed in is not stored. */
  unpack(archive: string | Required<Upload>, watch?: Watch<ByteProgress>): Promise<Unpacked>;
}
