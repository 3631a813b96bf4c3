import type { FileLayout } from '../../formats/format.ts';
import type { FileStatus } from '../../hdfs/volume.ts';
import type { Partition, Storage } from '../../metastore/model.ts';
import type { Field } from '../../types/type.ts';
import type { Segment, TransactionalFolder } from './transactional-folder.ts';

/** How the files of one folder become rows of a table. */
export interface Reading {
  readonly storage: Storage;
  readonly layout: FileLayout;
  /** The table's columns, which those of the layout are converted to by position. */
  readonly columns: readonly Field[];
  /** Equal for readings that make the same vectors of the same bytes. */
  readonly key: string;
}

export interface TableFile {
  readonly status: FileStatus;
  readonly partition?: Partition;
  readonly reading: Reading;
  /** Only for a file in a folder of real Hive's, some of whose rows other files may have deleted. */
  readonly transactional?: { readonly folder: TransactionalFolder; readonly segment: Segment };
}
