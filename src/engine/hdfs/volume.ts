import type { Content } from './content.ts';

/** Which deletion a file or folder in the trash belongs to. */
export interface DeletionMark {
  readonly id: string;
  /** Milliseconds since 1970. */
  readonly time: number;
  /** The whole folder was emptied to make room for new files, as by INSERT OVERWRITE. */
  readonly emptied?: boolean;
  /** The metastore's definitions that went with it. */
  readonly dropped?: unknown;
}

/** What the trash notes on its files and folders. */
interface TrashMarks {
  /** Where it was before it was put in the trash. */
  readonly trashedFrom?: string;
  readonly deletion?: DeletionMark;
  /** A folder that was made only to spell the path of something deleted. */
  readonly isScaffold?: boolean;
}

export const NO_TRASH_MARKS = { trashedFrom: undefined, deletion: undefined, isScaffold: undefined };

export interface Attributes extends TrashMarks {
  readonly owner: string;
  readonly group: string;
  /** Unix permission bits, the sticky bit included. */
  readonly mode: number;
  /** Milliseconds since 1970. */
  readonly modified: number;
  /** 0 for a directory. */
  readonly replication: number;
}

export interface FileStatus extends Attributes {
  readonly path: string;
  readonly name: string;
  readonly kind: 'file' | 'directory';
  /** 0 for a directory. */
  readonly size: number;
  /** Files with the same id hold the same bytes: it survives moves and copies, and changes with any write. */
  readonly contentId: string;
}

/** One version of a file. It may be kept beyond its transaction, for as long as a file has this content id. */
export interface OpenFile {
  readonly path: string;
  readonly size: number;
  readonly contentId: string;
  /** Bytes `start` to `end`, which must not be changed. */
  read(start: number, end: number): Promise<Uint8Array>;
  blob(): Promise<Blob>;
}

/**
 * A disk. Paths are resolved, and `Hdfs` has made every check: what is read exists and is of the right kind,
 * and what is created has a parent. A host may hand in its own, to make LOCAL a real disk.
 */
export interface Volume {
  stat(path: string): FileStatus | undefined;
  /** In name order. */
  list(directory: string): FileStatus[];
  /** For a disk that knows this without listing the directory. */
  isEmpty?(directory: string): boolean;
  open(file: string): OpenFile;
  /** The file's bytes as blocks that another file may share. */
  share(file: string): Promise<Content>;
  makeDirectory(path: string, attributes: Attributes): void;
  /** Replaces any file that is there. */
  putFile(path: string, content: Content, attributes: Attributes): Promise<void>;
  setAttributes(path: string, attributes: Partial<Attributes>): void;
  rename(from: string, to: string): void;
  /** With all that is below it. */
  remove(path: string): void;
  /** Throws if `remove` would. A disk that has no undo guards its files in this way. */
  checkDisposable?(path: string): void;
  /** Tells such a disk that a file is a result, which a later statement may replace. */
  markDisposable?(file: string): Promise<void>;
}
