import type { ReactNode } from 'react';
import { allColumns, type Properties, type Table } from '../../../engine/catalog.ts';
import { showEscapes } from '../../../engine/language.ts';
import { type Field, typeName } from '../../../engine/values.ts';
import { Badge } from '../../../ui/Badge.tsx';
import { type DataColumn, DataTable } from '../../../ui/DataTable.tsx';
import { formatDateTime } from '../../../ui/format.ts';
import { Facts } from './Facts.tsx';
import styles from '../tables.module.css';

export interface TabProps {
  readonly table: Table;
}

function rolesOf({ name }: Field, { partitionColumns, storage, constraints = [] }: Table): string[] {
  return [
    ...(partitionColumns.some((column) => column.name === name) ? ['partition'] : []),
    ...(storage.buckets?.columns.includes(name) ? ['clustered'] : []),
    ...new Set(
      constraints.filter(({ columns }) => columns.includes(name)).map(({ kind }) => kind.replace('-', ' ')),
    ),
  ];
}

export function ColumnsTab({ table }: TabProps): ReactNode {
  const columns: DataColumn<Field>[] = [
    {
      label: 'Column Name',
      render: (column) => (
        <span className={styles.named}>
          <span>{column.name}</span>
          {rolesOf(column, table).map((role) => (
            <Badge key={role}>{role}</Badge>
          ))}
        </span>
      ),
    },
    { label: 'Column Type', render: ({ type }) => <code title={typeName(type)}>{typeName(type)}</code> },
    { label: 'Comment', width: '2fr', isMuted: true, render: ({ comment }) => comment },
  ];
  return (
    <DataTable
      label="Columns"
      columns={columns}
      items={allColumns(table)}
      keyOf={({ name }) => name}
      empty={null}
    />
  );
}

function spelt(properties: Properties): [string, string][] {
  return Array.from(properties, ([key, value]): [string, string] => [key, showEscapes(value)]).sort(
    ([a], [b]) => a.localeCompare(b),
  );
}

export function StorageTab({ table: { storage } }: TabProps): ReactNode {
  const { buckets } = storage;
  const order = buckets?.sortedBy.map(({ column, descending }) => `${column} ${descending ? 'DESC' : 'ASC'}`);
  return (
    <div className={styles.sheet} tabIndex={0}>
      <Facts
        title="Storage"
        facts={[
          ['Location', storage.location],
          ['SerDe Library', storage.serde],
          ['Input Format', storage.inputFormat],
          ['Output Format', storage.outputFormat],
          ['Number of Buckets', buckets?.count],
          ['Bucket Columns', buckets?.columns.join(', ')],
          ['Sort Columns', order?.join(', ') || undefined],
        ]}
      />
      <Facts title="SerDe parameters" facts={spelt(storage.serdeProperties)} />
    </div>
  );
}

const TABLE_TYPES = {
  managed: 'MANAGED_TABLE',
  external: 'EXTERNAL_TABLE',
  view: 'VIRTUAL_VIEW',
  'materialized-view': 'MATERIALIZED_VIEW',
};

export function DetailsTab({ table }: TabProps): ReactNode {
  const { constraints = [] } = table;
  return (
    <div className={styles.sheet} tabIndex={0}>
      <Facts
        title="Table"
        facts={[
          ['Database Name', table.database],
          ['Owner', table.owner],
          ['Create Time', formatDateTime(table.created)],
          ['Table Type', TABLE_TYPES[table.kind]],
          ['Location', table.storage.location || undefined],
          ['View Text', table.view?.query],
        ]}
      />
      <Facts title="Table parameters" facts={spelt(table.properties)} />
      <Facts
        title="Constraints"
        facts={constraints.map(({ name, kind, columns }) => [
          name,
          `${kind.replace('-', ' ').toUpperCase()} (${columns.join(', ')})`,
        ])}
      />
    </div>
  );
}
