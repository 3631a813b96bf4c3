import type { Partition, Table } from '../metastore/model.ts';
import type { Analyze } from '../syntax/tree/statement.ts';
import { semanticError } from '../types/error.ts';
import { isPrimitive } from '../types/type.ts';
import { accurateColumns, measure, measureColumn } from './column-statistics.ts';
import type { StatementContext } from './context.ts';
import { folderAsTable } from './internal-query.ts';
import { requireColumn, requireTable } from './lookup.ts';
import { requirePartitions } from './partition-spec.ts';
import { countsOf, withCounts } from './statistics.ts';

/** ANALYZE counts for DESCRIBE FORMATTED to show. The optimiser looks at the files themselves instead. */
export async function runAnalyze(statement: Analyze, context: StatementContext): Promise<void> {
  const table = requireTable(statement.table, context);
  if (table.kind === 'view')
    throw semanticError('ANALYZE is not supported for views', { code: 10091, span: statement.table.span });
  const named = statement.columns?.map((name) => requireColumn(name, table.storage.columns));
  const wanted = (named?.length === 0 ? table.storage.columns : (named ?? [])).map(({ name }) => name);
  const partitions = requirePartitions(statement.partition, table, context);
  const analyzed = async <T extends Table | Partition>(holder: T): Promise<T> => {
    const counts = countsOf(holder, context);
    if (statement.noScan) return { ...holder, properties: withCounts(holder.properties, counts) };
    const folder = folderAsTable(table, holder.storage);
    const numRows = Number((await measure(folder, { numRows: 'count(*)' }, context)).get('numRows'));
    const properties = withCounts(holder.properties, { ...counts, numRows });
    const gathered = holder.columnStatistics ? [] : (accurateColumns(table, holder, context) ?? []);
    if (wanted.length === 0 && gathered.length > 0) return { ...holder, properties };
    const columnStatistics = new Map(holder.columnStatistics);
    for (const column of folder.storage.columns) {
      if (isPrimitive(column.type) && [...wanted, ...gathered].includes(column.name))
        columnStatistics.set(column.name, await measureColumn(folder, column, context));
    }
    return { ...holder, properties, columnStatistics };
  };
  if (table.partitionColumns.length === 0) context.metastore.putTable(await analyzed(table));
  for (const partition of partitions) context.metastore.putPartition(table, await analyzed(partition));
}
