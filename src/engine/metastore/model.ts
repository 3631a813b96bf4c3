import type { Field } from '../types/type.ts';

/** Pairs in the order they were set. Keys are users' text, so they are never the keys of an object. */
export type Properties = ReadonlyMap<string, string>;

export interface Database {
  readonly name: string;
  readonly location: string;
  readonly owner: string;
  readonly comment?: string;
  readonly properties: Properties;
}

/** Where a table's or a partition's files are, and how to read them. */
export interface Storage {
  /** An absolute HDFS path, or a `file:///` path on the local disk. */
  readonly location: string;
  /** Without the partition columns. */
  readonly columns: readonly Field[];
  /** Java class names, as Hive records them. */
  readonly inputFormat: string;
  readonly outputFormat: string;
  readonly serde: string;
  /** `field.delim` and the like, under Hive's keys. */
  readonly serdeProperties: Properties;
  readonly buckets?: Buckets;
}

export interface Buckets {
  readonly count: number;
  readonly columns: readonly string[];
  readonly sortedBy: readonly { readonly column: string; readonly descending: boolean }[];
}

export interface Table {
  readonly database: string;
  readonly name: string;
  readonly kind: 'managed' | 'external' | 'view' | 'materialized-view';
  readonly temporary?: boolean;
  readonly owner: string;
  /** Milliseconds since 1970. */
  readonly created: number;
  /** A view has columns here, and no location. */
  readonly storage: Storage;
  readonly partitionColumns: readonly Field[];
  /** TBLPROPERTIES, the table's `comment` among them. */
  readonly properties: Properties;
  readonly view?: ViewDefinition;
}

export interface ViewDefinition {
  readonly query: string;
  /** The database that unqualified names in the query belong to. */
  readonly database: string;
}

export interface Partition {
  /** One for each partition column, as text; NULL for Hive's default partition. */
  readonly values: readonly (string | null)[];
  readonly storage: Storage;
  readonly created: number;
  readonly properties: Properties;
}
