import { valueAt } from '../columns/vector.ts';
import { statisticsFor } from '../execution/scan/statistics.ts';
import type { Partition, Properties, Table } from '../metastore/model.ts';
import { optimize } from '../optimizer/optimize.ts';
import { quoteName } from '../syntax/quote.ts';
import { plainPrinterFor } from '../types/print.ts';
import { type Field, isIntegral, isPrimitive, isText } from '../types/type.ts';
import type { StatementContext } from './context.ts';
import { folderAsTable, selectFrom } from './internal-query.ts';
import { runPlan } from './run-plan.ts';
import { countsOf } from './statistics.ts';

/*
 * Hive 3 gathers the statistics of columns in every INSERT. Skep saves that work, and measures when it is asked: a
 * table or a partition whose rows are counted, and that has no `columnStatistics`, has had only INSERTs.
 */

/** The columns whose statistics Hive would call accurate; undefined if not even the rows are counted. */
export function accurateColumns(
  table: Table,
  holder: Table | Partition,
  context: StatementContext,
): string[] | undefined {
  if (table.view) return undefined;
  const { numRows } = countsOf(holder, context);
  const isNew = !holder.properties.has('numRows');
  if (numRows === undefined || (isNew && table.kind === 'external')) return undefined;
  if (holder.columnStatistics) return [...holder.columnStatistics.keys()];
  const { columns } = holder.storage;
  return isNew || columns.every(({ type }) => isPrimitive(type)) ? columns.map(({ name }) => name) : [];
}

/** The statistics of a column in a table, or in one or all of its partitions. */
export async function statisticsOf(
  column: Field,
  table: Table,
  holders: readonly (Table | Partition)[],
  context: StatementContext,
): Promise<Properties | undefined> {
  const only = holders.length === 1 ? holders[0] : undefined;
  if (only?.columnStatistics) return only.columnStatistics.get(column.name);
  const isKnown = (holder: Table | Partition): boolean | undefined =>
    accurateColumns(table, holder, context)?.includes(column.name);
  if (!holders.every(isKnown) || !holders.some(({ properties }) => properties.has('numRows')))
    return undefined;
  return measureColumn(only ? folderAsTable(table, only.storage) : table, column, context);
}

/** Those of a partition column come from the names of the partitions. */
export function partitionKeyStatistics(table: Table, key: Field, context: StatementContext): Properties {
  const position = table.partitionColumns.indexOf(key);
  const values = [
    ...new Set(context.partitions(table).flatMap((partition) => partition.values[position] ?? [])),
  ];
  const numbers = isIntegral(key.type) ? values.toSorted((a, b) => Number(a) - Number(b)) : [];
  return new Map([
    ['numNulls', '0'],
    ['numDVs', String(values.length)],
    ['lowValue', numbers[0] ?? ''],
    ['highValue', numbers.at(-1) ?? ''],
  ]);
}

export function measureColumn(table: Table, column: Field, context: StatementContext): Promise<Properties> {
  return measure(table, measuresOf(column), context);
}

/** What Hive keeps of a column, under its keys, as aggregates. */
function measuresOf({ name, type }: Field): Record<string, string> {
  const column = quoteName(name);
  const numNulls = `count(*) - count(${column})`;
  const lengths = { avgColLen: `avg(coalesce(length(${column}), 0))`, maxColLen: `max(length(${column}))` };
  const numDVs = `count(DISTINCT ${column})`;
  if (type.kind === 'boolean') {
    return {
      numNulls,
      numTrues: `count(if(${column}, 1, NULL))`,
      numFalses: `count(if(NOT ${column}, 1, NULL))`,
    };
  }
  if (type.kind === 'binary') return { numNulls, ...lengths };
  return {
    numNulls,
    numDVs,
    ...(isText(type) ? lengths : { lowValue: `min(${column})`, highValue: `max(${column})` }),
  };
}

/** The values of some aggregates over a table, under their keys. */
export async function measure(
  table: Table,
  measures: Record<string, string>,
  context: StatementContext,
): Promise<Properties> {
  const { plan, fields } = selectFrom(table, Object.values(measures), context);
  const found = new Map<string, string>();
  for await (const batch of runPlan(optimize(plan, statisticsFor(context)), context)) {
    Object.keys(measures).forEach((key, i) => {
      const value = valueAt(batch.column(i), 0);
      if (value !== null) found.set(key, plainPrinterFor(fields[i]!.type)(value));
    });
  }
  return found;
}
