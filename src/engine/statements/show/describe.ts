import { qualifiedPath } from '../../hdfs/path.ts';
import { allColumns, type Properties } from '../../metastore/model.ts';
import type { Name } from '../../syntax/tree/name.ts';
import type { DescribeDatabase, DescribeTable } from '../../syntax/tree/show.ts';
import { type Field, typeName } from '../../types/type.ts';
import { enumerate } from '../../types/wording.ts';
import type { StatementContext } from '../context.ts';
import { ddlError, suggestion } from '../errors.ts';
import {
  findTable,
  requireDatabase,
  requireReadableDatabase,
  requireReadableTable,
  resolveName,
} from '../lookup.ts';
import { requirePartition } from '../partition-spec.ts';
import { listing, type Rows, type TextRow } from '../rows.ts';
import { parametersOf } from '../statistics.ts';
import { extendedDetails, javaMap } from './extended-layout.ts';
import { COLUMN_HEADING, columnRows, formattedDetails, partitionInformation } from './formatted-layout.ts';

const COLUMNS = ['col_name', 'data_type', 'comment'];
const COLUMN_COMMENT = 'from deserializer';

/** The labels of DESCRIBE FORMATTED for one column, and the keys that the metastore has them under. */
const COLUMN_STATISTICS = [
  ['min', 'lowValue'],
  ['max', 'highValue'],
  ['num_nulls', 'numNulls'],
  ['distinct_count', 'numDVs'],
  ['avg_col_len', 'avgColLen'],
  ['max_col_len', 'maxColLen'],
  ['num_trues', 'numTrues'],
  ['num_falses', 'numFalses'],
] as const;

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

export function runDescribeTable(written: DescribeTable, context: StatementContext): Rows {
  const statement = withColumnApart(written, context);
  const { style, column: path } = statement;
  const home = statement.table.database ?? statement.table.name;
  requireReadableDatabase({ text: resolveName(statement.table, context).database, span: home.span }, context);
  const table = requireReadableTable(statement.table, context);
  const partition = statement.partition && requirePartition(statement.partition, table, context);
  const { storage, columnStatistics } = partition ?? table;
  if (path.length > 0) {
    const field = fieldAt(path, allColumns({ ...table, storage }));
    if (style === 'formatted')
      return listing(COLUMNS, columnDetails(field, columnStatistics?.get(field.name)));
    const fields = field.type.kind === 'struct' ? field.type.fields : [field];
    return listing(COLUMNS, columnRows(fields.map((each) => ({ ...each, comment: COLUMN_COMMENT }))));
  }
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
  const described = { table, partition, address, parameters: parametersOf(table, partition, context) };
  return listing(COLUMNS, [
    ...rows,
    ...(style === 'formatted' ? formattedDetails : extendedDetails)(described),
  ]);
}

export function runDescribeDatabase({ name, extended }: DescribeDatabase, context: StatementContext): Rows {
  const { comment = '', location, owner, ownerKind = 'user', properties } = requireDatabase(name, context);
  const parameters = extended && properties.size > 0 ? javaMap(properties) : '';
  return listing(
    ['db_name', 'comment', 'location', 'owner_name', 'owner_type', 'parameters'],
    [[name.text, comment, qualifiedPath(location), owner, ownerKind.toUpperCase(), parameters]],
  );
}

/** Follows a path such as `address.$elem$.city`. */
function fieldAt([step, ...rest]: readonly Name[], fields: readonly Field[]): Field {
  const names = fields.map(({ name }) => name.toLowerCase());
  const field = fields[names.indexOf(step!.text)];
  if (field) return rest.length === 0 ? field : fieldAt(rest, partsOf(field));
  throw ddlError(
    `cannot find field ${step!.text} from [${names.map((name, i) => `${i}:${name}`).join(', ')}]`,
    suggestion(step!, names, names.length > 0 ? `There is ${enumerate(names)}.` : 'That type has no parts.'),
  );
}

function partsOf({ type }: Field): readonly Field[] {
  if (type.kind === 'array') return [{ name: '$elem$', type: type.element }];
  if (type.kind !== 'map') return type.kind === 'struct' ? type.fields : [];
  return [
    { name: '$key$', type: type.key },
    { name: '$value$', type: type.value },
  ];
}

function columnDetails({ name, type }: Field, statistics?: Properties): TextRow[] {
  return [
    ['col_name', name],
    ['data_type', typeName(type)],
    ...COLUMN_STATISTICS.map(([label, key]) => [label, statistics?.get(key) ?? '']),
    ['comment', COLUMN_COMMENT],
  ];
}
