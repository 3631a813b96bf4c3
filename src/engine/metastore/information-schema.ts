import { TEXTFILE } from '../formats/storage-formats.ts';
import { qualifiedPath } from '../hdfs/path.ts';
import {
  BIGINT,
  BOOLEAN,
  type HiveType,
  INT,
  isFloating,
  isNumeric,
  STRING,
  TYPE_TRAITS,
  typeName,
} from '../types/type.ts';
import type { Value } from '../types/value.ts';
import type { Metastore } from './metastore.ts';
import type { Table } from './model.ts';

// The standard views of the catalogue, with Hive's columns and values. They are made anew for each query.

const INFORMATION_SCHEMA = 'information_schema';

/** Hive's views name this catalog, whatever `current_catalog()` says. */
const CATALOG = 'default';

/** A column that a row leaves out is NULL. */
type Row = Readonly<Record<string, Value | undefined>>;

interface View {
  readonly columns: string;
  readonly rows: (metastore: Metastore) => Row[];
}

/** The columns that are not STRINGs. */
const TYPES: readonly (readonly [RegExp, HiveType])[] = [
  [/ordinal_position$|_length$|precision_radix$|datetime_precision$/, INT],
  [/dtd_identifier$/, BIGINT],
  [/^views\.is_/, BOOLEAN],
];

function lastingTables(metastore: Metastore): Table[] {
  return metastore.allTables().filter(({ temporary }) => !temporary);
}

function placeOf({ database, name }: Table): Row {
  return { table_catalog: CATALOG, table_schema: database, table_name: name };
}

function precisionOf(type: HiveType): number | undefined {
  if (isFloating(type)) return type.kind === 'float' ? 23 : 53;
  return type.kind === 'decimal' ? type.precision : TYPE_TRAITS[type.kind].digits;
}

function describeType(type: HiveType): Row {
  const length = 'length' in type ? type.length : undefined;
  const precision = precisionOf(type)?.toString();
  const radix = isFloating(type) ? 2 : isNumeric(type) ? 10 : undefined;
  return {
    data_type: typeName(type),
    character_maximum_length: length,
    character_octet_length: length,
    numeric_precision: precision,
    numeric_precision_radix: radix,
    numeric_scale: type.kind === 'decimal' ? String(type.scale) : undefined,
    datetime_precision: type.kind === 'date' ? 0 : type.kind === 'timestamp' ? 9 : undefined,
    declared_data_type: typeName(type),
    declared_numeric_precision: precision,
  };
}

function each(columns: string, value: Value): Row {
  return Object.fromEntries(columns.split(' ').map((column) => [column, value]));
}

const OF_ANY_COLUMN: Row = {
  ...each('is_nullable is_updatable', 'YES'),
  ...each('is_self_referencing is_identity is_system_time_period_start is_system_time_period_end', 'NO'),
  is_generated: 'NEVER',
};
const VIEW_FLAGS =
  'is_updatable is_insertable_into is_trigger_updatable is_trigger_deletable is_trigger_insertable_into';

const VIEWS = new Map(
  Object.entries<View>({
    column_privileges: {
      columns:
        'grantor grantee table_catalog table_schema table_name column_name privilege_type is_grantable',
      rows: () => [],
    },
    columns: {
      columns: `table_catalog table_schema table_name column_name ordinal_position column_default is_nullable data_type
        character_maximum_length character_octet_length numeric_precision numeric_precision_radix numeric_scale
        datetime_precision interval_type interval_precision character_set_catalog character_set_schema
        character_set_name collation_catalog collation_schema collation_name udt_catalog udt_schema udt_name
        scope_catalog scope_schema scope_name maximum_cardinality dtd_identifier is_self_referencing is_identity
        identity_generation identity_start identity_increment identity_maximum identity_minimum identity_cycle
        is_generated generation_expression is_system_time_period_start is_system_time_period_end
        system_time_period_timestamp_generation is_updatable declared_data_type declared_numeric_precision
        declared_numeric_scale`,
      // As in Hive, positions count from 0, and partition columns are left out.
      rows: (metastore) =>
        lastingTables(metastore).flatMap((table) =>
          table.storage.columns.map(({ name, type }, position) => ({
            ...placeOf(table),
            ...describeType(type),
            ...OF_ANY_COLUMN,
            column_name: name,
            ordinal_position: position,
          })),
        ),
    },
    schemata: {
      columns: `catalog_name schema_name schema_owner default_character_set_catalog default_character_set_schema
        default_character_set_name sql_path`,
      rows: (metastore) =>
        metastore.databaseNames().map((name) => {
          const { owner, location } = metastore.findDatabase(name)!;
          return {
            catalog_name: CATALOG,
            schema_name: name,
            schema_owner: owner,
            sql_path: qualifiedPath(location),
          };
        }),
    },
    table_privileges: {
      columns:
        'grantor grantee table_catalog table_schema table_name privilege_type is_grantable with_hierarchy',
      rows: () => [],
    },
    tables: {
      columns: `table_catalog table_schema table_name table_type self_referencing_column_name reference_generation
        user_defined_type_catalog user_defined_type_schema user_defined_type_name is_insertable_into is_typed
        commit_action`,
      rows: (metastore) =>
        lastingTables(metastore).map((table) => ({
          ...placeOf(table),
          table_type: table.view ? 'VIEW' : 'BASE_TABLE',
          is_insertable_into: table.view ? 'NO' : 'YES',
          is_typed: 'NO',
        })),
    },
    views: {
      columns: `table_catalog table_schema table_name view_definition check_option ${VIEW_FLAGS}`,
      rows: (metastore) =>
        lastingTables(metastore)
          .filter(({ view }) => view)
          .map((table) => ({
            ...placeOf(table),
            view_definition: table.view!.query,
            ...each(VIEW_FLAGS, false),
          })),
    },
  }),
);

/** Whether the name means the built-in database. One that a user has made under that name hides it. */
export function isInformationSchema(database: string, metastore: Metastore): boolean {
  return database === INFORMATION_SCHEMA && !metastore.findDatabase(database);
}

export const INFORMATION_VIEW_NAMES: readonly string[] = [...VIEWS.keys()];

export function findInformationView(name: string): Table | undefined {
  const columns = VIEWS.get(name)
    ?.columns.split(/\s+/)
    .map((column) => ({
      name: column,
      type: TYPES.find(([names]) => names.test(`${name}.${column}`))?.[1] ?? STRING,
    }));
  return (
    columns && {
      database: INFORMATION_SCHEMA,
      name,
      kind: 'view',
      owner: 'hive',
      created: 0,
      storage: { ...TEXTFILE, location: '', columns, serdeProperties: new Map() },
      partitionColumns: [],
      properties: new Map(),
      view: { query: `SELECT * FROM ${name}`, database: INFORMATION_SCHEMA },
    }
  );
}

export function informationRows({ name, storage }: Table, metastore: Metastore): Value[][] {
  return VIEWS.get(name)!
    .rows(metastore)
    .map((row) => storage.columns.map((column) => row[column.name] ?? null));
}
