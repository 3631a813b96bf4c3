import { queriedColumns } from '../../analyzer/stored-columns.ts';
import { serdeKindOf } from '../../formats/registry.ts';
import type { Partition, Properties, Table } from '../../metastore/model.ts';
import type { Name } from '../../syntax/tree/name.ts';
import type { DescribeTable } from '../../syntax/tree/show.ts';
import { type Field, typeName } from '../../types/type.ts';
import { enumerate } from '../../types/wording.ts';
import { accurateColumns, partitionKeyStatistics, statisticsOf } from '../column-statistics.ts';
import type { StatementContext } from '../context.ts';
import { ddlError, suggestion } from '../errors.ts';
import type { TextRow } from '../rows.ts';
import { FROM_DESERIALIZER } from './described-columns.ts';
import { columnRows } from './formatted-layout.ts';

/** The labels of DESCRIBE FORMATTED for one column, and the keys that the metastore has them under. */
const STATISTICS = [
  ['min', 'lowValue'],
  ['max', 'highValue'],
  ['num_nulls', 'numNulls'],
  ['distinct_count', 'numDVs'],
  ['avg_col_len', 'avgColLen'],
  ['max_col_len', 'maxColLen'],
  ['num_trues', 'numTrues'],
  ['num_falses', 'numFalses'],
  ['bitVector', 'bitVector'],
] as const;

/** DESCRIBE of one column, or of a part of one. A struct is described by its fields. */
export async function describeColumn(
  { style, column: path }: DescribeTable,
  table: Table,
  partition: Partition | undefined,
  context: StatementContext,
): Promise<TextRow[]> {
  const isFormatted = style === 'formatted';
  const key = table.partitionColumns.find(({ name }) => name === path[0]!.text);
  if (key && isFormatted && !partition) {
    const statistics = partitionKeyStatistics(table, key, context);
    return [...sideBySide([key], statistics), accuracyRow({ columns: [key.name] })];
  }
  const field = fieldAt(path, queriedColumns(table.storage));
  const fields = describedParts(field, table);
  const holders = partition
    ? [partition]
    : table.partitionColumns.length > 0
      ? context.partitions(table)
      : [table];
  const rows = isFormatted
    ? sideBySide(fields, path.length === 1 ? await statisticsOf(field, table, holders, context) : undefined)
    : columnRows(fields);
  if (table.partitionColumns.length === 0) {
    const columns = accurateColumns(table, table, context);
    return columns ? [...rows, accuracyRow({ isCounted: true, columns })] : rows;
  }
  if (!isFormatted || partition) return rows;
  const isAccurate = holders.every((holder) => accurateColumns(table, holder, context)?.includes(field.name));
  return [...rows, accuracyRow({ columns: isAccurate ? [field.name] : [] })];
}

function describedParts(field: Field, { storage }: Table): Field[] {
  const { type } = field;
  const comment = type.kind === 'struct' && serdeKindOf(storage.serde) === 'parquet' ? '' : FROM_DESERIALIZER;
  return (type.kind === 'struct' ? type.fields : [field]).map((part) => ({ ...part, comment }));
}

/** Follows a path such as `address.$elem$.city`. */
function fieldAt([step, ...rest]: readonly Name[], fields: readonly Field[]): Field {
  const names = fields.map(({ name }) => name.toLowerCase());
  const field = fields[names.indexOf(step!.text)];
  if (field) return rest.length === 0 ? { ...field, name: step!.written } : fieldAt(rest, partsOf(field));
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

/** A row for each label, and a cell in it for each field. */
function sideBySide(fields: readonly Field[], statistics?: Properties): TextRow[] {
  return [
    ['col_name', ...fields.map(({ name }) => name)],
    ['data_type', ...fields.map(({ type }) => typeName(type))],
    ...STATISTICS.map(([label, key]) => [label, statistics?.get(key) ?? '']),
    ['comment', ...fields.map(({ comment }) => comment ?? '')],
  ];
}

/** Hive prints this property as JSON with its quotes escaped. */
function accuracyRow({ isCounted, columns }: { isCounted?: boolean; columns: readonly string[] }): TextRow {
  const flags = Object.fromEntries(columns.toSorted().map((name) => [name, 'true']));
  const state = {
    BASIC_STATS: isCounted ? 'true' : undefined,
    COLUMN_STATS: columns.length > 0 ? flags : undefined,
  };
  return ['COLUMN_STATS_ACCURATE', JSON.stringify(state).replaceAll('"', '\\"')];
}
