import {
  type Constraint,
  type Partition,
  type Properties,
  qualifiedName,
  type Storage,
  type Table,
} from '../../metastore/model.ts';
import { DEFAULT_PARTITION } from '../../metastore/partition-name.ts';
import { type Field, typeName } from '../../types/type.ts';
import type { TextRow } from '../rows.ts';
import { showEscapes } from '../../syntax/quote.ts';

/** A table or one of its partitions, with what only the file system knows. */
export interface Described {
  readonly table: Table;
  readonly partition?: Partition;
  /** The location as a full address; a view has none. */
  readonly address?: string;
  /** The properties with today's statistics. */
  readonly parameters: Properties;
}

export const BLANK: TextRow = [''];
export const COLUMN_HEADING: TextRow = ['# col_name', 'data_type', 'comment'];

export const TABLE_TYPES: Record<Table['kind'], string> = {
  managed: 'MANAGED_TABLE',
  external: 'EXTERNAL_TABLE',
  view: 'VIRTUAL_VIEW',
  'materialized-view': 'MATERIALIZED_VIEW',
};

export function columnRows(columns: readonly Field[]): TextRow[] {
  return columns.map(({ name, type, comment }) => [name, typeName(type), comment ?? '']);
}

export function partitionInformation({ partitionColumns }: Table): TextRow[] {
  if (partitionColumns.length === 0) return [];
  return section('Partition Information', [COLUMN_HEADING, ...columnRows(partitionColumns)]);
}

/** What DESCRIBE FORMATTED prints below the columns. */
export function formattedDetails(described: Described): TextRow[] {
  const { table, partition } = described;
  return [
    ...(partition ? partitionDetails(described, partition) : tableDetails(described)),
    ...storageInformation(partition ? { ...table, skew: undefined } : table, (partition ?? table).storage),
    ...(partition ? [] : [...viewInformation(table), ...constraintInformation(table)]),
  ];
}

/** A list as Java prints one. */
export function javaList(items: readonly string[]): string {
  return `[${items.join(', ')}]`;
}

export function sortColumns({ buckets }: Storage): string {
  const keys = buckets?.sortedBy ?? [];
  return javaList(keys.map(({ column, descending }) => `Order(col:${column}, order:${descending ? 0 : 1})`));
}

export function partitionValueList({ values }: Partition): string {
  return javaList(values.map((value) => value ?? DEFAULT_PARTITION));
}

/** `Sat Jan 02 15:58:07 UTC 2027` */
function javaDate(milliseconds: number): string {
  const [weekday, day, month, year, time] = new Date(milliseconds).toUTCString().split(/,? /);
  return `${weekday} ${month} ${day} ${time} UTC ${year}`;
}

function section(title: string, rows: readonly TextRow[]): TextRow[] {
  return rows.length > 0 ? [BLANK, [`# ${title}`], ...rows] : [];
}

function parameterRows(title: string, properties: Properties): TextRow[] {
  const rows = [...properties.keys()].sort().map((key) => ['', key, showEscapes(properties.get(key)!)]);
  return rows.length > 0 ? [[title], ...rows] : [];
}

function tableDetails({ table, address, parameters }: Described): TextRow[] {
  return section('Detailed Table Information', [
    ['Database:', table.database],
    ['OwnerType:', 'USER'],
    ['Owner:', table.owner],
    ['CreateTime:', javaDate(table.created)],
    ['LastAccessTime:', 'UNKNOWN'],
    ['Retention:', '0'],
    ...(address ? [['Location:', address]] : []),
    ['Table Type:', TABLE_TYPES[table.kind]],
    ...parameterRows('Table Parameters:', parameters),
  ]);
}

function partitionDetails({ table, address, parameters }: Described, partition: Partition): TextRow[] {
  return section('Detailed Partition Information', [
    ['Partition Value:', partitionValueList(partition)],
    ['Database:', table.database],
    ['Table:', table.name],
    ['CreateTime:', javaDate(partition.created)],
    ['LastAccessTime:', 'UNKNOWN'],
    ['Location:', address ?? 'null'],
    ...parameterRows('Partition Parameters:', parameters),
  ]);
}

function storageInformation({ kind, skew }: Table, storage: Storage): TextRow[] {
  const skewRows = skew && [
    ...(skew.asDirectories ? [['Stored As SubDirectories:', 'Yes']] : []),
    ['Skewed Columns:', javaList(skew.columns)],
    ['Skewed Values:', javaList(skew.values.map(javaList))],
  ];
  return section('Storage Information', [
    ['SerDe Library:', kind === 'view' ? 'null' : storage.serde],
    ['InputFormat:', storage.inputFormat],
    ['OutputFormat:', storage.outputFormat],
    ['Compressed:', 'No'],
    ['Num Buckets:', String(storage.buckets?.count ?? -1)],
    ['Bucket Columns:', javaList(storage.buckets?.columns ?? [])],
    ['Sort Columns:', sortColumns(storage)],
    ...(skewRows ?? []),
    ...parameterRows('Storage Desc Params:', storage.serdeProperties),
  ]);
}

function viewInformation({ kind, view }: Table): TextRow[] {
  if (!view) return [];
  const query = view.query.split('\n').map((line, i) => [i === 0 ? 'Original Query:' : '', line]);
  if (kind === 'view') return section('View Information', query);
  return section('Materialized View Information', [
    ...query,
    ['Rewrite Enabled:', view.rewrite ? 'Yes' : 'No'],
  ]);
}

const CONSTRAINT_TITLES = new Map<Constraint['kind'], string>([
  ['primary-key', 'Primary Key'],
  ['foreign-key', 'Foreign Keys'],
  ['unique', 'Unique Constraints'],
  ['not-null', 'Not Null Constraints'],
  ['default', 'Default Constraints'],
  ['check', 'Check Constraints'],
]);

function constraintInformation(table: Table): TextRow[] {
  const groups = [...CONSTRAINT_TITLES].flatMap(([kind, title]) => {
    const rows = (table.constraints ?? [])
      .filter((constraint) => constraint.kind === kind)
      .flatMap((constraint) => [['Constraint Name:', constraint.name], ...constraintRows(constraint)]);
    return rows.length > 0 ? section(title, [['Table:', qualifiedName(table)], ...rows]) : [];
  });
  return section('Constraints', groups);
}

function constraintRows(constraint: Constraint): TextRow[] {
  const { columns } = constraint;
  switch (constraint.kind) {
    case 'primary-key':
      return [['Column Names:', columns.join(', ')]];
    case 'foreign-key':
      return columns.map((column, i) => [
        `Parent Column Name:${constraint.parent}.${constraint.parentColumns[i]}`,
        `Column Name:${column}`,
        `Key Sequence:${i + 1}`,
      ]);
    case 'unique':
      return columns.map((column, i) => [`Column Name:${column}`, `Key Sequence:${i + 1}`]);
    case 'not-null':
      return [['Column Name:', columns[0]!]];
    case 'default':
      return [[`Column Name:${columns[0]}`, `Default Value:${constraint.expression}`]];
    case 'check':
      return [[`Column Name:${columns[0] ?? 'null'}`, `Check Value:${constraint.expression}`]];
  }
}
