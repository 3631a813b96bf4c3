import type { Partition, Properties, Table } from '../metastore/model.ts';
import type { PartitionValues } from '../metastore/partition-name.ts';
import type { StatementContext } from './context.ts';
import { dataFiles } from './table-files.ts';

/** The properties in which Hive keeps what it has counted in a table or a partition. */
export const STATISTIC_KEYS = ['numFiles', 'numPartitions', 'numRows', 'totalSize'];

interface Counts {
  readonly numFiles: number;
  readonly totalSize: number;
  readonly numRows?: number;
}

/** Files are counted afresh. The rows that INSERT or ANALYZE counted hold for as long as the files look the same. */
export function countsOf(
  { storage, properties }: Table | Partition,
  { hdfs }: Pick<StatementContext, 'hdfs'>,
): Counts {
  const files = dataFiles(storage.location, hdfs);
  const totalSize = files.reduce((sum, { size }) => sum + size, 0);
  const counts = { numFiles: files.length, totalSize };
  const holds = Object.entries(counts).every(
    ([key, count]) => Number(properties.get(key) ?? count) === count,
  );
  if (holds && properties.has('numRows')) return { ...counts, numRows: Number(properties.get('numRows')) };
  return totalSize === 0 ? { ...counts, numRows: 0 } : counts;
}

export function withCounts(properties: Properties, counts: Counts & { numPartitions?: number }): Properties {
  const rest = [...properties].filter(([key]) => !STATISTIC_KEYS.includes(key));
  const known = Object.entries(counts).filter(([, count]) => !Number.isNaN(count));
  return new Map([...rest, ...known.map(([key, count]) => [key, String(count)] as const)]);
}

/** The properties of a table or of one of its partitions, with today's counts among them. */
export function parametersOf(
  table: Table,
  partition: Partition | undefined,
  context: StatementContext,
): Properties {
  const holder = partition ?? table;
  if (table.kind === 'view') return holder.properties;
  if (partition || table.partitionColumns.length === 0)
    return withCounts(holder.properties, countsOf(holder, context));
  const parts = context.metastore.partitions(table).map((each) => countsOf(each, context));
  const total = (key: keyof Counts): number => parts.reduce((sum, counts) => sum + (counts[key] ?? NaN), 0);
  return withCounts(table.properties, {
    numFiles: total('numFiles'),
    totalSize: total('totalSize'),
    numRows: total('numRows'),
    numPartitions: parts.length,
  });
}

/** Runs `add`, which brings `rows` more rows. As in Hive, a count that was known before stays known. */
export async function countingRows(
  table: Table,
  values: PartitionValues,
  rows: number,
  context: StatementContext,
  add: () => Promise<void>,
): Promise<void> {
  const { metastore } = context;
  const recorded = metastore.findTable(table.database, table.name);
  const partition = metastore.findPartition(table, values);
  const holder = partition ?? (recorded?.partitionColumns.length === 0 ? recorded : undefined);
  const before = holder && countsOf(holder, context).numRows;
  await add();
  if (!holder || before === undefined) return;
  const properties = withCounts(holder.properties, { ...countsOf(holder, context), numRows: before + rows });
  if (partition) metastore.putPartition(table, { ...partition, properties });
  else metastore.putTable({ ...recorded!, properties });
}
