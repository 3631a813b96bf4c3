import { qualifiedPath } from '../../hdfs/path.ts';
import { allColumns, type Table } from '../../metastore/model.ts';
import { partitionName, unescapeName } from '../../metastore/partition-name.ts';
import type { Name, QualifiedName } from '../../syntax/tree/name.ts';
import type { ShowStatement } from '../../syntax/tree/show.ts';
import type { PartitionSpec } from '../../syntax/tree/table.ts';
import type { StatementContext } from '../context.ts';
import { ddlError } from '../errors.ts';
import { runShowIndexes } from '../indexes.ts';
import { requireDatabase, requireReadableDatabase, requireReadableTable, requireTable } from '../lookup.ts';
import { matchingPartitions } from '../partition-spec.ts';
import { lines, listing, type Rows } from '../rows.ts';
import { runShowConf } from '../set.ts';
import { withSerdeComments } from './described-columns.ts';
import { expandedViewText } from './expanded-view.ts';
import { functionNames } from './functions.ts';
import { matchNames } from './name-pattern.ts';
import { quoteName, quoteText } from '../../syntax/quote.ts';
import { parametersOf } from '../statistics.ts';
import { pairs, tableDefinition } from './table-definition.ts';
import { tableStatus } from './table-status.ts';
import { TABLE_TYPES } from './formatted-layout.ts';

/** A statement commits as a whole and takes no locks, so these lists are always empty. */
const EMPTY_LISTS = {
  'show-locks': [
    'lockid',
    'database',
    'table',
    'partition',
    'lock_state',
    'lock_type',
    'transaction_id',
    'user',
  ],
  'show-transactions': ['txnid', 'state', 'startedtime', 'lastheartbeattime', 'user', 'host'],
  'show-compactions': [
    'compactionid',
    'dbname',
    'tabname',
    'partname',
    'type',
    'state',
    'workerid',
    'starttime',
  ],
};

export function runShow(statement: ShowStatement, context: StatementContext): Rows {
  switch (statement.kind) {
    case 'show-databases':
      return lines('database_name', matchNames(context.metastore.databaseNames(), statement.pattern));
    case 'show-functions':
      return lines('tab_name', matchNames(functionNames(context), statement.pattern));
    case 'show-tables':
    case 'show-views':
    case 'show-materialized-views': {
      const kind = {
        'show-tables': '',
        'show-views': 'view',
        'show-materialized-views': 'materialized-view',
      }[statement.kind];
      const tables = matchingTables(statement, context).filter((table) => !kind || table.kind === kind);
      return lines(
        'tab_name',
        tables.map(({ name }) => name),
      );
    }
    case 'show-extended-tables':
      return listing(
        ['tab_name', 'table_type'],
        matchingTables(statement, context).map(({ name, kind }) => [name, TABLE_TYPES[kind]]),
      );
    case 'show-table-extended':
      return tableStatus(matchingTables(statement, context), statement, context);
    case 'show-columns': {
      const columns = allColumns(requireReadableTable(statement.table, context));
      return lines(
        'field',
        matchNames(
          columns.map(({ name }) => name),
          statement.pattern,
        ),
      );
    }
    case 'show-partitions':
      return showPartitions(requireTable(statement.table, context), statement.partition, context);
    case 'show-properties':
      return showProperties(statement.table, statement.key, context);
    case 'show-create-table':
      return showCreateTable(statement.table, context);
    case 'show-create-database':
      return showCreateDatabase(statement.name, context);
    case 'show-indexes':
      return runShowIndexes(statement.table, context);
    case 'show-conf':
      return runShowConf(statement.key, context);
    default:
      return listing(EMPTY_LISTS[statement.kind], []);
  }
}

function matchingTables(
  { database, pattern }: { database?: Name; pattern?: string },
  context: StatementContext,
): Table[] {
  const { catalog } = context;
  const home = database ? requireReadableDatabase(database, context) : context.database;
  return matchNames(catalog.tableNames(home), pattern).map((name) => catalog.findTable(home, name)!);
}

function showPartitions(table: Table, spec: PartitionSpec | undefined, context: StatementContext): Rows {
  const partitions = matchingPartitions(spec, table, context);
  if (table.partitionColumns.length === 0) throw ddlError(`Table ${table.name} is not a partitioned table`);
  const names = partitions.map(({ values }) => partitionName(table.partitionColumns, values));
  return lines(
    'partition',
    context.settings.isOn('hive.decode.partition.name') ? names.map(unescapeName) : names,
  );
}

function showProperties(written: QualifiedName, key: string | undefined, context: StatementContext): Rows {
  const table = requireTable(written, context);
  const properties = parametersOf(table, undefined, context);
  const rows =
    key === undefined
      ? [...properties.keys()].sort().map((name) => [name, properties.get(name)!])
      : [
          [
            properties.get(key) ??
              `Table ${table.database}.${written.name.written} does not have property: ${key}`,
          ],
        ];
  return listing(['prpt_name', 'prpt_value'], rows);
}

function showCreateTable(written: QualifiedName, context: StatementContext): Rows {
  const table = requireTable(written, context);
  const name = quoteName([written.database, written.name].flatMap((part) => part?.written ?? []).join('.'));
  const text =
    table.kind === 'view'
      ? `CREATE VIEW ${name} AS ${expandedViewText(table, context)}`
      : tableDefinition(
          { ...table, storage: withSerdeComments(table.storage) },
          name,
          qualifiedPath(table.storage.location),
        );
  return lines('createtab_stmt', text.split('\n'));
}

function showCreateDatabase(written: Name, context: StatementContext): Rows {
  const { name, comment, location, managedLocation, properties } = requireDatabase(written, context);
  const folder = (clause: string, path: string): string[] => [clause, `  ${quoteText(qualifiedPath(path))}`];
  return lines('createdb_stmt', [
    `CREATE DATABASE ${quoteName(name)}`,
    ...(comment === undefined ? [] : ['COMMENT', `  ${quoteText(comment)}`]),
    ...folder('LOCATION', location),
    ...(managedLocation === undefined ? [] : folder('MANAGEDLOCATION', managedLocation)),
    ...(properties.size > 0 ? `WITH DBPROPERTIES (${pairs(properties)})`.split('\n') : []),
  ]);
}
