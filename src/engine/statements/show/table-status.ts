import { qualifiedPath } from '../../hdfs/path.ts';
import type { Partition, Storage, Table } from '../../metastore/model.ts';
import type { PartitionSpec } from '../../syntax/tree/table.ts';
import { semanticError } from '../../types/error.ts';
import { type Field, typeName } from '../../types/type.ts';
import type { StatementContext } from '../context.ts';
import { requirePartition } from '../partition-spec.ts';
import { lines, type Rows } from '../rows.ts';
import { dataFiles, storagesOf } from '../table-files.ts';

const THRIFT_NAMES = new Map([
  ['tinyint', 'byte'],
  ['smallint', 'i16'],
  ['int', 'i32'],
  ['bigint', 'i64'],
  ['boolean', 'bool'],
  ['array', 'list'],
]);

/** SHOW TABLE EXTENDED. With a partition, the pattern must be the name of one table. */
export function tableStatus(
  tables: readonly Table[],
  { pattern, partition: spec }: { readonly pattern: string; readonly partition?: PartitionSpec },
  context: StatementContext,
): Rows {
  if (spec && tables[0]?.name !== pattern.toLowerCase())
    throw semanticError(`Table not found ${pattern}`, { code: 10001 });
  return lines(
    'tab_name',
    tables.flatMap((table) => statusLines(table, spec && requirePartition(spec, table, context), context)),
  );
}

function thriftStruct(name: string, columns: readonly Field[]): string {
  const fields = columns.map((column) => {
    const type = typeName(column.type).replace(/\w+(?![\w:])/g, (word) => THRIFT_NAMES.get(word) ?? word);
    return `${type} ${column.name}`;
  });
  return `struct ${name} { ${fields.join(', ')}}`;
}

function statusLines(table: Table, partition: Partition | undefined, context: StatementContext): string[] {
  const { storage, created } = partition ?? table;
  const storages = partition ? [storage] : storagesOf(table, context);
  const isPartitioned = table.partitionColumns.length > 0;
  return [
    `tableName:${table.name}`,
    `owner:${table.owner}`,
    `location:${table.kind === 'view' ? 'null' : qualifiedPath(storage.location)}`,
    `inputformat:${storage.inputFormat}`,
    `outputformat:${storage.outputFormat}`,
    `columns:${thriftStruct('columns', table.storage.columns)}`,
    `partitioned:${isPartitioned}`,
    `partitionColumns:${isPartitioned ? thriftStruct('partition_columns', table.partitionColumns) : ''}`,
    ...(storages.length > 0 ? fileLines(storages, created, context) : []),
    '',
  ];
}

function fileLines(storages: readonly Storage[], created: number, { hdfs }: StatementContext): string[] {
  const files = storages.flatMap(({ location }) => dataFiles(location, hdfs));
  const sizes = files.map(({ size }) => size).sort((a, b) => a - b);
  return [
    `totalNumberFiles:${files.length}`,
    `totalFileSize:${sizes.reduce((sum, size) => sum + size, 0)}`,
    `maxFileSize:${sizes.at(-1) ?? 0}`,
    `minFileSize:${sizes[0] ?? 0}`,
    'lastAccessTime:0',
    `lastUpdateTime:${files.reduce((latest, { modified }) => Math.max(latest, modified), created)}`,
  ];
}
