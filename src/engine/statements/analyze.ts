import { type Partition, type Properties, type Table } from '../metastore/model.ts';
import { valueAt } from '../columns/vector.ts';
import type { Analyze } from '../syntax/tree/statement.ts';
import { semanticError } from '../types/error.ts';
import { plainPrinterFor } from '../types/print.ts';
import { type Field, isPrimitive, isText } from '../types/type.ts';
import type { StatementContext } from './context.ts';
import { requireColumn, requireTable } from './lookup.ts';
import { folderAsTable, selectFrom } from './internal-query.ts';
import { requirePartitions } from './partition-spec.ts';
import { optimizePlan } from './query.ts';
import { runPlan } from './run-plan.ts';
import { quoteName } from '../syntax/quote.ts';
import { countsOf, withCounts } from './statistics.ts';

/** ANALYZE counts for DESCRIBE FORMATTED to show. The optimiser looks at the files themselves instead. */
export async function runAnalyze(statement: Analyze, context: StatementContext): Promise<void> {
  const table = requireTable(statement.table, context);
  if (table.kind === 'view')
    throw semanticError('ANALYZE is not supported for views', { code: 10091, span: statement.table.span });
  const named = statement.columns?.map((name) => requireColumn(name, table.storage.columns));
  const columns = named?.length === 0 ? table.storage.columns : (named ?? []);
  const partitions = requirePartitions(statement.partition, table, context);
  const analyzed = async <T extends Table | Partition>(holder: T): Promise<T> => {
    const counts = countsOf(holder, context);
    if (statement.noScan) return { ...holder, properties: withCounts(holder.properties, counts) };
    const folder = folderAsTable(table, holder.storage);
    const numRows = Number((await measure(folder, { numRows: 'count(*)' }, context)).get('numRows'));
    const columnStatistics = new Map(holder.columnStatistics);
    for (const column of folder.storage.columns.filter(
      ({ name, type }) => isPrimitive(type) && columns.some((each) => each.name === name),
    )) {
      columnStatistics.set(column.name, await measure(folder, measuresOf(column), context));
    }
    return { ...holder, properties: withCounts(holder.properties, { ...counts, numRows }), columnStatistics };
  };
  if (table.partitionColumns.length === 0) context.metastore.putTable(await analyzed(table));
  for (const partition of partitions) context.metastore.putPartition(table, await analyzed(partition));
}

/** What Hive keeps of a column, under its keys, as aggregates. */
function measuresOf({ name, type }: Field): Record<string, string> {
  const column = quoteName(name);
  const numNulls = `count(*) - count(${column})`;
  const lengths = { avgColLen: `avg(length(${column}))`, maxColLen: `max(length(${column}))` };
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

async function measure(
  table: Table,
  measures: Record<string, string>,
  context: StatementContext,
): Promise<Properties> {
  const { plan, fields } = selectFrom(table, Object.values(measures), context);
  const found = new Map<string, string>();
  for await (const batch of runPlan(optimizePlan(plan, context), context)) {
    Object.keys(measures).forEach((key, i) => {
      const value = valueAt(batch.column(i), 0);
      if (value !== null) found.set(key, plainPrinterFor(fields[i]!.type)(value));
    });
  }
  return found;
}
