import { joinPath } from '../hdfs/path.ts';
import type { Partition, Properties, Table } from '../metastore/model.ts';
import { partitionName, type PartitionValues } from '../metastore/partition-name.ts';
import { javaPattern } from '../types/java/regex.ts';
import type { StatementContext } from './context.ts';
import { ddlError } from './errors.ts';
import { ensureLocation, stamped } from './table-files.ts';

/** Where a partition lies unless it was given a LOCATION. */
export function defaultPartitionLocation(table: Table, values: PartitionValues): string {
  return joinPath(table.storage.location, partitionName(table.partitionColumns, values));
}

export function checkPartitionValues(values: PartitionValues, { settings }: StatementContext): void {
  const key = 'hive.metastore.partition.name.whitelist.pattern';
  const pattern = settings.text(key);
  const wrong = pattern && values.find((value) => value !== null && !javaPattern(pattern).whole.test(value));
  if (!wrong) return;
  throw ddlError(
    `MetaException(message:Partition value '${wrong}' contains a character not matched by whitelist pattern '${pattern}'.  (configure with ${key}))`,
  );
}

function inherited({ properties }: Table, { settings }: StatementContext): Properties {
  const keys = settings.text('hive.metastore.partition.inherit.table.properties').split(/\s*,\s*/);
  return new Map([...properties].filter(([key]) => keys.includes('*') || keys.includes(key)));
}

/** Records a new partition, stored as its table is now, and makes its folder. A view's partitions have none. */
export function addPartition(
  table: Table,
  values: PartitionValues,
  context: StatementContext,
  location?: string,
): Partition {
  checkPartitionValues(values, context);
  const storage =
    table.kind === 'view'
      ? table.storage
      : { ...table.storage, location: location ?? defaultPartitionLocation(table, values) };
  const partition = {
    values,
    storage,
    created: context.now,
    properties: stamped(inherited(table, context), context),
  };
  if (table.kind !== 'view') ensureLocation(storage.location, context);
  context.metastore.putPartition(table, partition);
  return partition;
}
