import { queriedColumns } from '../../analyzer/stored-columns.ts';
import { type SerdeKind, serdeKindOf } from '../../formats/registry.ts';
import type { Storage } from '../../metastore/model.ts';
import type { Field } from '../../types/type.ts';

export const FROM_DESERIALIZER = 'from deserializer';

/** Hive asks these SerDes for the columns, not the metastore, and shows the comment that they make up. */
const SERDE_COMMENTS: Partial<Record<SerdeKind, string>> = {
  csv: FROM_DESERIALIZER,
  json: FROM_DESERIALIZER,
  'openx-json': FROM_DESERIALIZER,
  'multi-delimited': FROM_DESERIALIZER,
  'contrib-regex': FROM_DESERIALIZER,
  regex: '',
  avro: '',
};

export function describesItself({ serde }: Storage): boolean {
  return serdeKindOf(serde) in SERDE_COMMENTS;
}

/** The storage with the comments that DESCRIBE and SHOW CREATE TABLE print. Unlike Hive, it keeps the user's own. */
export function withSerdeComments(storage: Storage): Storage {
  const comment = SERDE_COMMENTS[serdeKindOf(storage.serde)];
  if (comment === undefined) return storage;
  const commented = (column: Field): Field => ({ ...column, comment: column.comment ?? comment });
  return { ...storage, columns: queriedColumns(storage).map(commented) };
}
