import { type Field, type HiveType, typeName } from '../types/type.ts';

/*
 * Databases, tables and partitions are stored just as they are typed here, and outlive any release.
 * A new field must be optional; any other change needs a new version of the store and a migration.
 */

/** Pairs in the order they were set. Keys are users' text, so they are never the keys of an object. */
export type Properties = ReadonlyMap<string, string>;

export interface Database {
  readonly name: string;
  readonly location: string;
  /** Hive 4's folder for the managed tables. Without it they lie under `location`, as the external ones do. */
  readonly managedLocation?: string;
  readonly owner: string;
  /** A user, unless it says otherwise. */
  readonly ownerKind?: 'user' | 'role' | 'group';
  readonly comment?: string;
  readonly properties: Properties;
  /** CREATE FUNCTION's Java classes, by the function's name. */
  readonly functions?: ReadonlyMap<string, string>;
  readonly userFunctions?: ReadonlyMap<string, UserFunction>;
}

/** A macro, whose body is an expression over its parameters, or a function in JavaScript. */
export type UserFunction = { readonly parameters: readonly Field[]; readonly body: string } & (
  | { readonly language: 'hiveql' }
  | { readonly language: 'javascript'; readonly returns: HiveType }
);

/** Where a table's or a partition's files are, and how to read them. */
export interface Storage {
  /** An absolute HDFS path, or a `file:///` path on the local disk. */
  readonly location: string;
  /** Without the partition columns. */
  readonly columns: readonly Field[];
  /** By column, the types that were declared where the SerDe imposes others. They count again under another SerDe. */
  readonly declaredTypes?: ReadonlyMap<string, HiveType>;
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
  readonly constraints?: readonly Constraint[];
  readonly skew?: Skew;
  readonly indexes?: readonly Index[];
  /** That of the last write that called `surrogate_key`. */
  readonly lastWriteId?: number;
  /** By column, from ANALYZE TABLE ... FOR COLUMNS. */
  readonly columnStatistics?: ReadonlyMap<string, Properties>;
}

/** Hive enforces only NOT NULL, DEFAULT and CHECK, and those only when they are `enabled`. */
export type Constraint = {
  readonly name: string;
  readonly columns: readonly string[];
  readonly enabled: boolean;
  readonly rely: boolean;
} & (
  | { readonly kind: 'primary-key' | 'unique' | 'not-null' }
  | {
      readonly kind: 'foreign-key';
      /** `database.table` */
      readonly parent: string;
      readonly parentColumns: readonly string[];
    }
  /** `expression` is HiveQL. */
  | { readonly kind: 'default' | 'check'; readonly expression: string }
);

/** SKEWED BY: recorded and shown, but it changes no file and no answer. */
export interface Skew {
  readonly columns: readonly string[];
  readonly values: readonly (readonly string[])[];
  readonly asDirectories: boolean;
}

/** An entry in the catalogue, with no data behind it. */
export interface Index {
  readonly name: string;
  readonly columns: readonly string[];
  readonly type: string;
  readonly tableName: string;
  readonly comment?: string;
  readonly properties: Properties;
}

export interface ViewDefinition {
  readonly query: string;
  /** The database that unqualified names in the query belong to. */
  readonly database: string;
  /** Whether Hive may answer other queries from this materialized view. Skep never does. */
  readonly rewrite?: boolean;
}

export interface Partition {
  /** One for each partition column, as text; NULL for Hive's default partition. */
  readonly values: readonly (string | null)[];
  readonly storage: Storage;
  readonly created: number;
  readonly properties: Properties;
  readonly columnStatistics?: ReadonlyMap<string, Properties>;
}

/** `database.table` */
export function qualifiedName({ database, name }: Pick<Table, 'database' | 'name'>): string {
  return `${database}.${name}`;
}

/** The stored columns, then the partition columns, as SELECT * gives them. */
export function allColumns(table: Table): readonly Field[] {
  return [...table.storage.columns, ...table.partitionColumns];
}

/** A partition's storage as Hive uses it: a SerDe property that the partition lacks is the table's. */
export function withTableSerdeProperties(storage: Storage, table: Table): Storage {
  if (storage === table.storage) return storage;
  return {
    ...storage,
    serdeProperties: new Map([...table.storage.serdeProperties, ...storage.serdeProperties]),
  };
}

/** Unlike other properties, Hive takes this one's name in any case. */
export function isTransactional({ properties }: Table): boolean {
  return [...properties].some(([key, value]) => `${key}=${value}`.toLowerCase() === 'transactional=true');
}

/** `name(a int, b string)` */
export function usageOf(name: string, { parameters }: UserFunction): string {
  return `${name}(${parameters.map((parameter) => `${parameter.name} ${typeName(parameter.type)}`).join(', ')})`;
}

/** What a function is called from the `current` database. A temporary one has no database. */
export function callName({ database, name }: { database?: string; name: string }, current: string): string {
  return database === undefined || database === current ? name : `${database}.${name}`;
}

/** A view or EXTERNAL table that was dropped, and can be restored. */
export interface DroppedDefinition {
  readonly key: string;
  /** Milliseconds since 1970. */
  readonly time: number;
  readonly database: Database;
  readonly table: Table;
  readonly partitions: readonly Partition[];
}
