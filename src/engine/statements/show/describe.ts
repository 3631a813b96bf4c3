import { inLowerCase } from '../../analyzer/stored-columns.ts';
import { qualifiedPath } from '../../hdfs/path.ts';
import { allColumns, type Table } from '../../metastore/model.ts';
import type { DescribeDatabase, DescribeTable } from '../../syntax/tree/show.ts';
import type { StatementContext } from '../context.ts';
import {
  findTable,
  requireDatabase,
  requireReadableDatabase,
  requireReadableTable,
  resolveName,
} from '../lookup.ts';
import { requirePartition } from '../partition-spec.ts';
import { listing, type Rows } from '../rows.ts';
import { parametersOf } from '../statistics.ts';
import { describeColumn } from './describe-column.ts';
import { withSerdeComments } from './described-columns.ts';
import { expandedViewText } from './expanded-view.ts';
import { extendedDetails, javaMap } from './extended-layout.ts';
import { COLUMN_HEADING, columnRows, formattedDetails, partitionInformation } from './formatted-layout.ts';

const COLUMNS = ['col_name', 'data_type', 'comment'];

/** Hive 1 wrote a column as `table.column`. A database of that name comes first. */
function withColumnApart(statement: DescribeTable, context: StatementContext): DescribeTable {
  const { database, name, span } = statement.table;
  if (!database || statement.column.length > 0 || context.metastore.findDatabase(database.text))
    return statement;
  const table = { name: database, span: database.span };
  if (!findTable(table, context)) return statement;
  context.report({
    kind: 'not-in-hive-3',
    feature: 'describe-dotted-column',
    table: database.text,
    name: name.text,
    span,
  });
  return { ...statement, table, column: [name] };
}

/** Hive records the types of a view in lower case, though its rows print with the capitals of its tables. */
function recordedOf(table: Table): Table {
  if (table.kind !== 'view') return table;
  const columns = table.storage.columns.map((column) => ({ ...column, type: inLowerCase(column.type) }));
  return { ...table, storage: { ...table.storage, columns } };
}

export async function runDescribeTable(written: DescribeTable, context: StatementContext): Promise<Rows> {
  const statement = withColumnApart(written, context);
  const { style, column: path } = statement;
  const home = statement.table.database ?? statement.table.name;
  requireReadableDatabase({ text: resolveName(statement.table, context).database, span: home.span }, context);
  const table = requireReadableTable(statement.table, context);
  const partition = statement.partition && requirePartition(statement.partition, table, context);
  if (path.length > 0) {
    const rows = await describeColumn(statement, table, partition, context);
    // FORMATTED gives each field of a struct a column.
    return listing(
      [...COLUMNS, ...(rows[0] ?? []).slice(COLUMNS.length).map((_, at) => `field_${at + COLUMNS.length}`)],
      rows,
    );
  }
  const storage = withSerdeComments((partition ?? recordedOf(table)).storage);
  const listsPartitions =
    style !== 'plain' || context.settings.isOn('hive.display.partition.cols.separately');
  const rows = [
    ...(style === 'formatted'
      ? [COLUMN_HEADING, ...columnRows(storage.columns)]
      : columnRows(allColumns({ ...table, storage }))),
    ...(listsPartitions ? partitionInformation(table) : []),
  ];
  if (style === 'plain') return listing(COLUMNS, rows);
  const address = table.kind === 'view' ? undefined : qualifiedPath(storage.location);
  const described = {
    table: recordedOf(table),
    partition,
    address,
    parameters: parametersOf(table, partition, context),
  };
  if (style === 'formatted') return listing(COLUMNS, [...rows, ...formattedDetails(described)]);
  const expandedText = table.kind === 'view' ? expandedViewText(table, context) : undefined;
  return listing(COLUMNS, [...rows, ...extendedDetails(described, expandedText)]);
}

export function runDescribeDatabase({ name, extended }: DescribeDatabase, context: StatementContext): Rows {
  const { comment = '', location, owner, ownerKind = 'user', properties } = requireDatabase(name, context);
  const parameters = extended && properties.size > 0 ? javaMap(properties) : '';
  return listing(
    ['db_name', 'comment', 'location', 'owner_name', 'owner_type', 'parameters'],
    [[name.text, comment, qualifiedPath(location), owner, ownerKind.toUpperCase(), parameters]],
  );
}
