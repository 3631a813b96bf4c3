import type { TableSummary } from '../../connection/catalog.ts';
import {
  columnDefinition,
  columnList,
  nameReference,
  tableReference,
  textLiteral,
} from '../../connection/definitions.ts';
import type { Table } from '../../engine/catalog.ts';
import { type Field, parseType } from '../../engine/values.ts';
import { messageOf } from '../../ui/format.ts';
import { delimiterOf } from './forms/delimiters.ts';
import { type AdvancedForm, type ColumnForm, type PropertyForm, type TableForm } from './forms/table-form.ts';

/* The HiveQL behind each form. A form that is not complete throws an error that says what it lacks. */

const KIND_WORDS = {
  managed: 'TABLE',
  external: 'TABLE',
  view: 'VIEW',
  'materialized-view': 'MATERIALIZED VIEW',
};

export function referenceTo({ database, name }: Pick<Table, 'database' | 'name'>): string {
  return tableReference(database, name);
}

export function checkedName(written: string, noun: string): string {
  const name = written.trim().toLowerCase();
  if (name === '') throw new Error(`Give the ${noun} a name.`);
  if (!/^\w+$/.test(name)) throw new Error(`A ${noun}'s name is made of letters, digits and underscores.`);
  return name;
}

export function fieldOf({ name, type, comment }: ColumnForm): Field {
  if (name.trim() === '') throw new Error('Give each column a name.');
  try {
    return { name: name.trim(), type: parseType(type), comment };
  } catch (error) {
    throw new Error(`The type of ${name}: ${messageOf(error)}`, { cause: error });
  }
}

export function propertyList(properties: readonly PropertyForm[]): string {
  return `(${properties.map(({ key, value }) => `${textLiteral(key)}=${textLiteral(value)}`).join(', ')})`;
}

export function keyed(properties: readonly PropertyForm[]): PropertyForm[] {
  if (properties.some(({ key, value }) => key.trim() === '' && value !== ''))
    throw new Error('Give each property a key.');
  return properties.map(({ key, value }) => ({ key: key.trim(), value })).filter(({ key }) => key !== '');
}

function rowFormat(advanced: AdvancedForm): string {
  const { format, fieldDelimiter, itemDelimiter, keyDelimiter, hasHeader, isExternal, location } = advanced;
  // Files from elsewhere seldom have Hive's own delimiter, and with the wrong one every column is NULL.
  if (format === 'TEXTFILE' && fieldDelimiter === '' && (hasHeader || isExternal || location.trim() !== ''))
    throw new Error('Under ADVANCED, choose what the fields of your files are terminated by.');
  const terminators = [
    ['FIELDS', fieldDelimiter],
    ['COLLECTION ITEMS', itemDelimiter],
    ['MAP KEYS', keyDelimiter],
  ] as const;
  const clauses = terminators
    .filter(([, spelling]) => spelling !== '')
    .map(([what, spelling]) => `${what} TERMINATED BY ${textLiteral(delimiterOf(spelling))}`);
  return format === 'TEXTFILE' && clauses.length > 0 ? `ROW FORMAT DELIMITED ${clauses.join('\n  ')}` : '';
}

function bucketsClause({ clusteredBy, buckets }: AdvancedForm): string {
  const names = clusteredBy
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean);
  if (names.length === 0 && buckets === '') return '';
  if (names.length === 0 || !/^[1-9]\d*$/.test(buckets))
    throw new Error('Buckets need both their columns and their number.');
  return `CLUSTERED BY (${names.map(nameReference).join(', ')}) INTO ${buckets} BUCKETS`;
}

export function createTable(database: string, form: TableForm, advanced: AdvancedForm): string {
  const name = checkedName(form.name, 'table');
  const columns = form.columns.filter((column) => column.name !== '' || column.comment !== '');
  const stored = columns.filter(({ isPartition }) => !isPartition).map(fieldOf);
  const partitions = columns.filter(({ isPartition }) => isPartition).map(fieldOf);
  if (stored.length === 0) throw new Error('Name at least one column that is not a partition.');
  const { format, isExternal, isTransactional, hasHeader, location } = advanced;
  const properties = [
    ...(isTransactional ? [{ key: 'transactional', value: 'true' }] : []),
    ...(hasHeader && format === 'TEXTFILE' ? [{ key: 'skip.header.line.count', value: '1' }] : []),
    ...keyed(form.properties),
  ];
  const clauses = [
    `CREATE ${isExternal ? 'EXTERNAL ' : ''}TABLE ${referenceTo({ database, name })} ${columnList(stored)}`,
    form.comment && `COMMENT ${textLiteral(form.comment)}`,
    partitions.length > 0 && `PARTITIONED BY (${partitions.map(columnDefinition).join(', ')})`,
    bucketsClause(advanced),
    rowFormat(advanced),
    `STORED AS ${format}`,
    location.trim() && `LOCATION ${textLiteral(location.trim())}`,
    properties.length > 0 && `TBLPROPERTIES ${propertyList(properties)}`,
  ];
  return clauses.filter(Boolean).join('\n');
}

export function renameTable(
  table: Pick<Table, 'database' | 'name' | 'kind'>,
  database: string,
  name: string,
): string {
  const target = referenceTo({ database, name: checkedName(name, 'table') });
  if (target === referenceTo(table)) throw new Error('Type a new name, or choose another database.');
  return `ALTER ${table.kind === 'view' ? 'VIEW' : 'TABLE'} ${referenceTo(table)} RENAME TO ${target}`;
}

export function dropTable(table: Table): string {
  return `DROP ${KIND_WORDS[table.kind]} ${referenceTo(table)}`;
}

export function analyzeTable(table: Table, withColumns: boolean): string[] {
  const names = table.partitionColumns.map(({ name }) => nameReference(name)).join(', ');
  const statement = `ANALYZE TABLE ${referenceTo(table)}${names && ` PARTITION (${names})`} COMPUTE STATISTICS`;
  return withColumns ? [statement, `${statement} FOR COLUMNS`] : [statement];
}

export function createDatabase(name: string, comment = '', location = ''): string {
  const clauses = [
    `CREATE DATABASE ${nameReference(checkedName(name, 'database'))}`,
    comment && `COMMENT ${textLiteral(comment)}`,
    location.trim() && `LOCATION ${textLiteral(location.trim())}`,
  ];
  return clauses.filter(Boolean).join('\n');
}

export function alterDatabase(name: string, owner: string, properties: readonly PropertyForm[]): string[] {
  const pairs = keyed(properties);
  const changes = [
    ...(owner.trim() ? [`OWNER USER ${nameReference(owner.trim())}`] : []),
    ...(pairs.length > 0 ? [`DBPROPERTIES ${propertyList(pairs)}`] : []),
  ];
  if (changes.length === 0) throw new Error('Give a new owner, or a property to set.');
  return changes.map((change) => `ALTER DATABASE ${nameReference(name)} SET ${change}`);
}

export function dropDatabase(name: string, cascade: boolean): string {
  return `DROP DATABASE ${nameReference(name)}${cascade ? ' CASCADE' : ''}`;
}

function newDatabaseName(database: string, written: string): string {
  const target = checkedName(written, 'database');
  if (target === database) throw new Error('Type a new name.');
  return target;
}

/** Skep's own statement, which does all of it or nothing. */
export function renameDatabase(database: string, written: string): string {
  return `ALTER DATABASE ${nameReference(database)} RENAME TO ${nameReference(newDatabaseName(database, written))}`;
}

/** A real Hive cannot rename a database, so its tables move to a new one. */
export function moveDatabase(database: string, written: string, tables: readonly TableSummary[]): string[] {
  const target = newDatabaseName(database, written);
  const view = tables.find(({ kind }) => kind === 'view' || kind === 'materialized-view');
  if (view)
    throw new Error(
      `The view ${view.name} would still read from ${database}. Drop it first, and create it again afterwards.`,
    );
  const moves = tables.map(({ name, kind }) => renameTable({ database, name, kind }, target, name));
  return [createDatabase(target), ...moves, dropDatabase(database, false)];
}
