import { classesOfClause } from '../../formats/format-clauses.ts';
import { serdeKindOf } from '../../formats/registry.ts';
import type { Storage } from '../../metastore/model.ts';
import type { StorageAction } from '../../syntax/tree/alter.ts';
import { semanticError } from '../../types/error.ts';
import type { StatementContext } from '../context.ts';
import { bucketsOf, checkBucketCount } from '../create/layout.ts';
import { withoutEntry } from '../session-state.ts';

export type DescriptionAction = Exclude<StorageAction, { kind: 'set-skew' | 'compact' }>;

/** How a table or a partition describes its files after the change. No file is moved or converted. */
export function alteredStorage(
  storage: Storage,
  action: DescriptionAction,
  context: StatementContext,
): Storage {
  const { buckets, serdeProperties } = storage;
  switch (action.kind) {
    case 'set-location':
      return { ...storage, location: context.hdfs.resolve(action.location.value) };
    case 'set-serde': {
      const { serde = storage.serde, properties } = action;
      serdeKindOf(serde);
      return { ...storage, serde, serdeProperties: new Map([...serdeProperties, ...properties]) };
    }
    case 'unset-serde-properties':
      return { ...storage, serdeProperties: withoutEntry(serdeProperties, ...action.keys) };
    case 'set-file-format': {
      const classes = classesOfClause(action.format, context.setting);
      serdeKindOf(classes.serde);
      const keepsSerde = action.format.kind === 'classes' && !action.format.serde;
      return { ...storage, ...classes, serde: keepsSerde ? storage.serde : classes.serde };
    }
    case 'set-buckets':
      return { ...storage, buckets: action.buckets && bucketsOf(action.buckets, storage.columns) };
    case 'set-bucket-count':
      if (!buckets) throw semanticError('Table is not bucketized.', { code: 10145 });
      return { ...storage, buckets: { ...buckets, count: checkBucketCount(action.count) } };
    case 'not-sorted':
      return { ...storage, buckets: buckets && { ...buckets, sortedBy: [] } };
    default:
      return storage;
  }
}
