import type { Properties, Storage, Table } from '../../metastore/model.ts';
import { type Field, typeName } from '../../types/type.ts';
import { declaredColumns } from '../create/columns.ts';
import type { TextRow } from '../rows.ts';
import { describesItself } from './described-columns.ts';
import {
  BLANK,
  type Described,
  javaList,
  partitionValueList,
  sortColumns,
  TABLE_TYPES,
} from './formatted-layout.ts';
import { showEscapes } from '../../syntax/quote.ts';

/** A record of the metastore as Thrift prints it: `Name(field:value, ...)`. */
function record(name: string, fields: Record<string, string | number | boolean | undefined>): string {
  const parts = Object.entries(fields).map(([field, value]) => `${field}:${value ?? 'null'}`);
  return `${name}(${parts.join(', ')})`;
}

/** A map as Java prints one. */
export function javaMap(properties: Properties): string {
  return `{${[...properties].map(([key, value]) => `${key}=${showEscapes(value)}`).join(', ')}}`;
}

function fieldSchemas(columns: readonly Field[]): string {
  return javaList(
    columns.map(({ name, type, comment }) => record('FieldSchema', { name, type: typeName(type), comment })),
  );
}

function storageDescriptor({ kind, skew }: Table, storage: Storage, location?: string): string {
  return record('StorageDescriptor', {
    cols: fieldSchemas(storage.columns),
    location,
    inputFormat: storage.inputFormat,
    outputFormat: storage.outputFormat,
    compressed: false,
    numBuckets: storage.buckets?.count ?? -1,
    serdeInfo: record('SerDeInfo', {
      name: undefined,
      serializationLib: kind === 'view' ? undefined : storage.serde,
      parameters: javaMap(storage.serdeProperties),
    }),
    bucketCols: javaList(storage.buckets?.columns ?? []),
    sortCols: sortColumns(storage),
    parameters: '{}',
    skewedInfo: record('SkewedInfo', {
      skewedColNames: javaList(skew?.columns ?? []),
      skewedColValues: javaList(skew?.values.map(javaList) ?? []),
      skewedColValueLocationMaps: '{}',
    }),
    storedAsSubDirectories: skew?.asDirectories ?? false,
  });
}

/** What DESCRIBE EXTENDED prints below the columns. */
export function extendedDetails(
  { table, partition, address, parameters }: Described,
  expandedText?: string,
): TextRow[] {
  const { created, storage } = partition ?? table;
  // Hive adds the partition columns to the very list that it then prints, if that list is the metastore's.
  const columns = [...declaredColumns(storage), ...(describesItself(storage) ? [] : table.partitionColumns)];
  const names = { tableName: table.name, dbName: table.database };
  const times = { createTime: Math.floor(created / 1000), lastAccessTime: 0 };
  const sd = storageDescriptor(table, { ...storage, columns }, address);
  if (partition) {
    const fields = {
      values: partitionValueList(partition),
      ...names,
      ...times,
      sd,
      parameters: javaMap(parameters),
    };
    return [BLANK, ['Detailed Partition Information', record('Partition', fields)]];
  }
  const details = record('Table', {
    ...names,
    owner: table.owner,
    ...times,
    retention: 0,
    sd,
    partitionKeys: fieldSchemas(table.partitionColumns),
    parameters: javaMap(parameters),
    viewOriginalText: table.view?.query,
    viewExpandedText: expandedText,
    tableType: TABLE_TYPES[table.kind],
    rewriteEnabled: table.view?.rewrite ?? false,
  });
  return [BLANK, ['Detailed Table Information', details]];
}
