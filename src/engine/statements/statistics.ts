import { STATISTIC_KEYS } from '../metastore/definition-changes.ts';
import type { Partition, Properties, Table } from '../metastore/model.ts';
import type { PartitionValues } from '../metastore/partition-name.ts';
import type { StatementContext } from './context.ts';
import { dataFiles } from './table-files.ts';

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

/** Adds what a statement wrote to the counts. If other files came or went before, `countsOf` will notice. */
export function recordWrite(
  {
    table,
    overwrite,
    isNew,
  }: { readonly table: Table; readonly overwrite: boolean; readonly isNew?: boolean },
  values: PartitionValues,
  written: Required<Counts>,
  { metastore, settings }: StatementContext,
): void {
  const isCounting = settings.isOn('hive.stats.autogather');
  const gathersColumns = !isNew && settings.isOn('hive.stats.column.autogather');
  const counted = <T extends Table | Partition>(holder: T): T => {
    const { properties } = holder;
    const unknown = (key: string): number => (key === 'numRows' && properties.has('numFiles') ? NaN : 0);
    const sum = (key: keyof Counts): number =>
      written[key] + (overwrite ? 0 : Number(properties.get(key) ?? unknown(key)));
    const counts = {
      numFiles: sum('numFiles'),
      totalSize: sum('totalSize'),
      numRows: isCounting ? sum('numRows') : NaN,
    };
    // Without stored statistics, those of every column are taken to be gathered, and are measured on demand.
    const stored = holder.columnStatistics;
    const isGathered =
      gathersColumns && (overwrite || !stored || stored.size === holder.storage.columns.length);
    return {
      ...holder,
      properties: withCounts(properties, counts),
      columnStatistics: isGathered ? undefined : new Map(),
    };
  };
  // `table` may stand for just one folder of the table that the metastore has.
  const recorded = metastore.findTable(table.database, table.name);
  const partition = metastore.findPartition(table, values);
  if (partition) metastore.putPartition(table, counted(partition));
  else if (recorded?.partitionColumns.length === 0) metastore.putTable(counted(recorded));
}
