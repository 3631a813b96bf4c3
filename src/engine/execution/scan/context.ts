import type { Hdfs } from '../../hdfs/hdfs.ts';
import type { Partition, Table } from '../../metastore/model.ts';
import type { Note } from '../../types/error.ts';
import type { ColumnCache } from './column-cache.ts';

/** What reading a table needs of the statement around it. */
export interface ScanContext {
  readonly hdfs: Hdfs;
  readonly cache: ColumnCache;
  /** In the order of their names. */
  readonly partitions: (table: Table) => readonly Partition[];
  readonly setting: (key: string) => string | undefined;
  readonly note: (note: Note) => void;
  readonly checkpoint: () => Promise<void>;
}
