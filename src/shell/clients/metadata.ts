import type { TableSummary } from '../../connection/catalog.ts';
import type { TextRow } from '../../connection/queries.ts';
import { HiveError } from '../../engine/errors.ts';
import { type HiveType, typeName } from '../../engine/values.ts';
import type { ClientSession } from './client-session.ts';

/** An answer in the shape of JDBC's `DatabaseMetaData`. */
export interface Listing {
  readonly names: readonly string[];
  readonly rows: readonly TextRow[];
}

const JDBC_OTHER = 1111;

/** The constants of `java.sql.Types`. */
const JDBC_TYPES: Readonly<Record<HiveType['kind'], number>> = {
  boolean: 16,
  tinyint: -6,
  smallint: 5,
  int: 4,
  bigint: -5,
  float: 6,
  double: 8,
  decimal: 3,
  string: 12,
  varchar: 12,
  char: 1,
  date: 91,
  timestamp: 93,
  timestamplocaltz: JDBC_OTHER,
  binary: -2,
  array: 2003,
  map: 2000,
  struct: 2002,
  uniontype: JDBC_OTHER,
  void: JDBC_OTHER,
  interval_year_month: JDBC_OTHER,
  interval_day_time: JDBC_OTHER,
};

/** A name without a database is looked for in all of them, and `%` stands for any text. */
async function findTables(
  { connection: { catalog } }: ClientSession,
  pattern: string,
): Promise<(TableSummary & { database: string })[]> {
  const [table, database = '%'] = pattern.toLowerCase().split('.').reverse();
  const matches = (like: string, name: string): boolean =>
    new RegExp(`^${like.replace(/[^\w%]/g, '').replace(/%+/g, '.*')}$`).test(name);
  const databases = (await catalog.listDatabases()).filter((name) => matches(database, name));
  const tables = await Promise.all(
    databases.map(async (name) =>
      (await catalog.listTables(name)).map((found) => ({ ...found, database: name })),
    ),
  );
  return tables.flat().filter(({ name }) => matches(table!, name));
}

export async function tableListing(session: ClientSession, pattern = '%'): Promise<Listing> {
  const tables = await findTables(session, pattern);
  return {
    names: ['TABLE_CAT', 'TABLE_SCHEM', 'TABLE_NAME', 'TABLE_TYPE', 'REMARKS'],
    rows: await Promise.all(
      tables.map(async ({ database, name, kind }) => {
        const table = await session.connection.catalog.describeTable(database, name);
        return [
          '',
          database,
          name,
          kind === 'view' ? 'VIEW' : 'TABLE',
          table?.properties.get('comment') ?? null,
        ];
      }),
    ),
  };
}

export async function columnListing(session: ClientSession, pattern?: string): Promise<Listing> {
  if (pattern === undefined) throw new HiveError('Usage: describe <table name>');
  const rows = (await findTables(session, pattern)).flatMap(({ database, name, columns, partitionColumns }) =>
    [...columns, ...partitionColumns].map((column, index) => [
      null,
      database,
      name,
      column.name,
      String(JDBC_TYPES[column.type.kind]),
      typeName(column.type).toUpperCase(),
      String(index + 1),
    ]),
  );
  return {
    names: [
      'TABLE_CAT',
      'TABLE_SCHEM',
      'TABLE_NAME',
      'COLUMN_NAME',
      'DATA_TYPE',
      'TYPE_NAME',
      'ORDINAL_POSITION',
    ],
    rows,
  };
}
