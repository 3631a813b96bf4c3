import { isWithin, parentOf } from '../../hdfs/path.ts';
import { allColumns, isTransactional, type Partition, type Table } from '../../metastore/model.ts';
import { DEFAULT_PARTITION, partitionName, type PartitionValues } from '../../metastore/partition-name.ts';
import type { PartitionAction } from '../../syntax/tree/alter.ts';
import type { PartitionSpec } from '../../syntax/tree/table.ts';
import { semanticError } from '../../types/error.ts';
import { typeName } from '../../types/type.ts';
import type { StatementContext } from '../context.ts';
import { dropPartitionsOf } from '../drop.ts';
import { ddlError } from '../errors.ts';
import { ignoresMissing, requireTable } from '../lookup.ts';
import {
  findPartition,
  givenValues,
  matchingPartitions,
  missingPartitionDetails,
  partitionNotFound,
  partitionValues,
  requireEveryColumn,
  requirePartitions,
} from '../partition-spec.ts';
import { addPartition, checkPartitionValues, defaultPartitionLocation } from '../partitions.ts';
import { ownsFiles } from '../table-files.ts';

type Action<Kind> = PartitionAction & { kind: Kind };

export function addPartitions(
  table: Table,
  { partitions, ifNotExists }: Action<'add-partitions'>,
  context: StatementContext,
): void {
  const added = new Set<string>();
  for (const { spec, location } of partitions) {
    const values = newValues(spec, table, context);
    const name = partitionName(table.partitionColumns, values);
    if (added.has(name)) {
      throw ddlError(`MetaException(message:Duplicate partitions in the list: ${name})`, {
        span: spec.span,
        explanation: 'The statement names this partition twice.',
      });
    }
    if (location && table.kind === 'view')
      throw semanticError('LOCATION clause illegal for view partition', { span: location.span });
    if (!context.metastore.findPartition(table, values)) {
      addPartition(table, values, context, location && context.hdfs.resolve(location.value));
      added.add(name);
    } else if (!ifNotExists) {
      throw ddlError(`AlreadyExistsException(message:Partition already exists: ${name})`, {
        span: spec.span,
        explanation: 'ADD IF NOT EXISTS PARTITION passes over one that is there.',
      });
    }
  }
}

export function dropPartitions(
  table: Table,
  action: Action<'drop-partitions'>,
  context: StatementContext,
): void {
  const matches = action.partitions.flatMap((spec) => {
    const found = matchingPartitions(spec, table, context);
    if (found.length === 0 && !ignoresMissing(action.ifExists, context)) throw partitionNotFound(spec, table);
    return found;
  });
  const partitions = [...new Set(matches)];
  dropPartitionsOf(table, partitions, context, action.purge);
  for (const partition of partitions) {
    context.log(`Dropped the partition ${partitionName(table.partitionColumns, partition.values)}`);
    if (ownsFiles(table)) removeEmptyParents(partition.storage.location, table, context);
  }
}

/** A managed table's partition moves to the folder of its new name. */
export function renamePartition(
  table: Table,
  from: PartitionSpec,
  to: PartitionSpec,
  context: StatementContext,
): void {
  const values = newValues(to, table, context);
  const partition = findPartition(from, table, context);
  if (!partition) {
    const name = partitionName(table.partitionColumns, partitionValues(from, table, context));
    throw ddlError(
      `Rename partition: source partition [${name}] does not exist.`,
      missingPartitionDetails(from, table),
    );
  }
  checkPartitionValues(values, context);
  if (context.metastore.findPartition(table, values)) {
    throw ddlError(
      `Unable to rename partition. Partition already exists: ${partitionName(table.partitionColumns, values)}`,
      { span: to.span },
    );
  }
  const location =
    table.kind === 'managed' ? defaultPartitionLocation(table, values) : partition.storage.location;
  movePartition(partition, table, context, { table, values, location });
}

/** Moves partitions, files and all, from another table into this one. */
export function exchangePartitions(
  table: Table,
  { partition: spec, from }: Action<'exchange-partition'>,
  context: StatementContext,
): void {
  const source = requireTable(from, context);
  const given = givenValues(spec, source, context);
  if (schemaOf(source) !== schemaOf(table)) {
    throw semanticError('Tables have incompatible schemas and their partitions cannot be exchanged.', {
      code: 10235,
      span: from.span,
    });
  }
  if (isTransactional(source) || isTransactional(table)) {
    throw semanticError(
      'Exchange partition is not allowed with transactional tables. Alternatively, use LOAD DATA or INSERT ... SELECT.',
      { code: 10236 },
    );
  }
  if (given.some((value, i) => i > 0 && value !== undefined && given[i - 1] === undefined)) {
    throw semanticError(
      "Partition values specified are not continuous. A subpartition value is specified without specifying the parent partition's value",
      { code: 10234, span: spec.span },
    );
  }
  const partitions = requirePartitions(spec, source, context);
  if (matchingPartitions(spec, table, context).length > 0) {
    throw semanticError(`Partition already exists in ${table.name}`, { code: 10118, span: spec.span });
  }
  for (const partition of partitions) {
    const { values } = partition;
    movePartition(partition, source, context, {
      table,
      values,
      location: defaultPartitionLocation(table, values),
    });
  }
}

function schemaOf(table: Table): string {
  return JSON.stringify([
    table.partitionColumns.length,
    ...allColumns(table).map(({ name, type }) => [name, typeName(type)]),
  ]);
}

/** Hive keeps the name of the default partition for itself. */
function newValues(spec: PartitionSpec, table: Table, context: StatementContext): PartitionValues {
  requireEveryColumn(spec, table);
  const values = partitionValues(spec, table, context);
  if (
    !values.includes(null) ||
    context.settings.text('hive.exec.default.partition.name') !== DEFAULT_PARTITION
  )
    return values;
  throw semanticError(
    `Partition value contains a reserved substring (Reserved substring: ${DEFAULT_PARTITION})`,
    {
      code: 10111,
      span: spec.span,
      explanation:
        'That name, which also stands for an empty value, is kept for the NULLs of a dynamic INSERT.',
    },
  );
}

function movePartition(
  partition: Partition,
  owner: Table,
  context: StatementContext,
  { table, values, location }: { table: Table; values: PartitionValues; location: string },
): void {
  const { hdfs, metastore } = context;
  const from = partition.storage.location;
  if (location !== from && hdfs.stat(from)) {
    if (hdfs.stat(location))
      throw ddlError(`Unable to move partition. New location for this partition already exists: ${location}`);
    hdfs.rename(from, location);
    removeEmptyParents(from, owner, context);
  }
  metastore.deletePartition(owner, partition);
  metastore.putPartition(table, { ...partition, values, storage: { ...partition.storage, location } });
}

/** Removes parent folders left empty, such as `year=2020` once its last month is gone. */
function removeEmptyParents(location: string, { storage }: Table, { hdfs }: StatementContext): void {
  for (
    let path = parentOf(location);
    path !== storage.location && isWithin(path, storage.location);
    path = parentOf(path)
  ) {
    if (!hdfs.stat(path) || hdfs.list(path).length > 0) return;
    hdfs.delete(path);
  }
}
