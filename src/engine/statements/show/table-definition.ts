import type { Buckets, Constraint, Properties, Skew, Storage, Table } from '../../metastore/model.ts';
import { type Field, typeName } from '../../types/type.ts';
import { needsBackticks } from '../../syntax/keywords.ts';
import { quoteName, quoteText } from '../../syntax/quote.ts';
import { STATISTIC_KEYS } from '../../metastore/definition-changes.ts';

/** The statement that would create this table again, laid out as SHOW CREATE TABLE does. `name` is HiveQL. */
export function tableDefinition(table: Table, name: string, address: string): string {
  const clauses =
    table.kind === 'view'
      ? viewClauses(table, name)
      : table.view
        ? materializedViewClauses(table, name, address)
        : tableClauses(table, name, address);
  return clauses.filter(Boolean).join('\n');
}

function tableClauses(table: Table, name: string, address: string): string[] {
  const { storage, partitionColumns, constraints = [] } = table;
  const words = `${table.temporary ? 'TEMPORARY ' : ''}${table.kind === 'external' ? 'EXTERNAL ' : ''}TABLE`;
  const columns = storage.columns.map((column) => columnDefinition(column, constraints));
  const partitions = partitionColumns.map((column) => columnDefinition(column, constraints));
  return [
    `CREATE ${words} ${name}(${list([...columns, ...constraints.flatMap(tableConstraint)])})`,
    commentClause(table),
    partitions.length > 0 ? `PARTITIONED BY ( ${list(partitions)})` : '',
    storage.buckets ? bucketsClause(storage.buckets) : '',
    table.skew ? skewClause(table.skew) : '',
    ...storageClauses(storage, address),
    propertiesClause(table),
  ];
}

/** For backups. Unlike what SHOW CREATE TABLE prints of a view, it keeps the comments and properties. */
function viewClauses(table: Table, name: string): string[] {
  const columns = [...table.storage.columns, ...table.partitionColumns].map(
    (column) => quoteName(column.name) + (column.comment ? ` COMMENT ${quoteText(column.comment)}` : ''),
  );
  return [
    `CREATE VIEW ${name}(${list(columns)})`,
    commentClause(table),
    partitionedOnClause(table),
    propertiesClause(table),
    `AS ${table.view!.query}`,
  ];
}

function materializedViewClauses(table: Table, name: string, address: string): string[] {
  return [
    `CREATE MATERIALIZED VIEW ${name}${table.view!.rewrite ? '' : ' DISABLE REWRITE'}`,
    commentClause(table),
    partitionedOnClause(table),
    ...storageClauses(table.storage, address),
    propertiesClause(table),
    `AS ${table.view!.query}`,
  ];
}

function list(items: readonly string[]): string {
  return items.map((item) => `\n  ${item}`).join(', ');
}

/** Hive writes the names of buckets' columns and of structs' fields bare. Those that need backticks get them. */
function nameReference(name: string): string {
  return needsBackticks(name) ? quoteName(name) : name;
}

function nameList(names: readonly string[]): string {
  return names.map(quoteName).join(', ');
}

function columnDefinition({ name, type, comment }: Field, constraints: readonly Constraint[]): string {
  const own = constraints.filter(({ columns }) => columns[0] === name).flatMap(columnConstraint);
  const tail = comment === undefined ? [] : [`COMMENT ${quoteText(comment)}`];
  return [quoteName(name), typeName(type, nameReference), ...own, ...tail].join(' ');
}

function constraintDefinition({ name, enabled, rely }: Constraint, body: string): string[] {
  const state = `${enabled ? 'ENABLE' : 'DISABLE'} NOVALIDATE ${rely ? 'RELY' : 'NORELY'}`;
  return [`CONSTRAINT ${quoteName(name)} ${body} ${state}`];
}

function columnConstraint(constraint: Constraint): string[] {
  if (constraint.kind === 'not-null') return constraintDefinition(constraint, 'NOT NULL');
  if (constraint.kind === 'default')
    return constraintDefinition(constraint, `DEFAULT ${constraint.expression}`);
  return [];
}

function tableConstraint(constraint: Constraint): string[] {
  const columns = nameList(constraint.columns);
  switch (constraint.kind) {
    case 'primary-key':
      return constraintDefinition(constraint, `PRIMARY KEY (${columns})`);
    case 'unique':
      return constraintDefinition(constraint, `UNIQUE (${columns})`);
    case 'check':
      return constraintDefinition(constraint, `CHECK ${constraint.expression}`);
    case 'foreign-key': {
      const parent = `${constraint.parent.split('.').map(quoteName).join('.')}(${nameList(constraint.parentColumns)})`;
      return constraintDefinition(constraint, `FOREIGN KEY (${columns}) REFERENCES ${parent}`);
    }
    default:
      return [];
  }
}

function commentClause({ properties }: Table): string {
  const comment = properties.get('comment');
  return comment === undefined ? '' : `COMMENT ${quoteText(comment)}`;
}

function partitionedOnClause({ partitionColumns }: Table): string {
  const names = partitionColumns.map(({ name }) => name);
  return names.length > 0 ? `PARTITIONED ON (${nameList(names)})` : '';
}

function bucketsClause({ columns, sortedBy, count }: Buckets): string {
  const order = sortedBy.map(
    ({ column, descending }) => `${nameReference(column)} ${descending ? 'DESC' : 'ASC'}`,
  );
  const sorted = order.length > 0 ? `SORTED BY ( ${list(order)}) \n` : '';
  return `CLUSTERED BY ( ${list(columns.map(nameReference))}) \n${sorted}INTO ${count} BUCKETS`;
}

function skewClause({ columns, values, asDirectories }: Skew): string {
  const keys = values.map((key) => `(${key.map(quoteText).join(',')})`).join(',');
  return `SKEWED BY (${columns.map(nameReference).join(',')})\n  ON (${keys})${asDirectories ? '\n  STORED AS DIRECTORIES' : ''}`;
}

function storageClauses(storage: Storage, address: string): string[] {
  // Hive leaves out the delimiter that every table starts with.
  const serdeProperties = pairs(
    storage.serdeProperties,
    (key, value) => `${key}=${value}` !== 'serialization.format=1',
  );
  return [
    `ROW FORMAT SERDE \n  ${quoteText(storage.serde)} `,
    serdeProperties && `WITH SERDEPROPERTIES ( ${serdeProperties}) `,
    `STORED AS INPUTFORMAT \n  ${quoteText(storage.inputFormat)} `,
    `OUTPUTFORMAT \n  ${quoteText(storage.outputFormat)}`,
    `LOCATION\n  ${quoteText(address)}`,
  ];
}

function propertiesClause({ properties, kind }: Table): string {
  const shown = pairs(
    properties,
    (key) =>
      key !== 'comment' &&
      key !== 'SORTBUCKETCOLSPREFIX' &&
      (key !== 'EXTERNAL' || kind !== 'external') &&
      !STATISTIC_KEYS.includes(key),
  );
  return shown && `TBLPROPERTIES (${shown})`;
}

/** `'key'='value'`, one to a line, in the order of the keys. */
export function pairs(
  properties: Properties,
  keep = (_key: string, _value: string): boolean => true,
): string {
  const keys = [...properties.keys()].filter((key) => keep(key, properties.get(key)!)).sort();
  return list(keys.map((key) => `${quoteText(key)}=${quoteText(properties.get(key)!)}`));
}
