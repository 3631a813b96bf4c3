import { type SerdeKind, serdeKindOf } from '../../formats/registry.ts';
import type { Storage } from '../../metastore/model.ts';

/** How the headline ends when REWRITE COLUMNS wants FORCE. */
export const VALUES_WOULD_CHANGE = 'the new types would change values';

/** How a SerDe finds a column's values in a file, which decides what a change of columns does to them. */
export interface ColumnMatching {
  /** By the column's name, and not by its position. */
  readonly byName: boolean;
  /** The file holds text, which is parsed as whatever type the column has now. */
  readonly isText: boolean;
}

const FIELDS = { byName: false, isText: true };
const JSON_KEYS = { byName: true, isText: true };
const TYPED_FIELDS = { byName: false, isText: false };
const OWN_SCHEMA = { byName: true, isText: false };

const MATCHINGS: Record<SerdeKind, ColumnMatching> = {
  delimited: FIELDS,
  'multi-delimited': FIELDS,
  csv: FIELDS,
  regex: FIELDS,
  'contrib-regex': FIELDS,
  columnar: FIELDS,
  json: JSON_KEYS,
  'openx-json': JSON_KEYS,
  'lazy-binary': TYPED_FIELDS,
  'binary-columnar': TYPED_FIELDS,
  orc: OWN_SCHEMA,
  parquet: OWN_SCHEMA,
  avro: OWN_SCHEMA,
};

export function columnMatchingOf({ serde }: Pick<Storage, 'serde'>): ColumnMatching {
  return MATCHINGS[serdeKindOf(serde)];
}
