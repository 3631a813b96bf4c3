import { Eye, SearchX, Table2 } from 'lucide-react';
import { type ReactNode, useCallback, useState } from 'react';
import type { TableSummary } from '../../connection/catalog.ts';
import type { Connection } from '../../connection/connection.ts';
import { type DataColumn, DataTable } from '../../ui/DataTable.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { SearchField } from '../../ui/SearchField.tsx';
import { useLive } from '../workbench/use-live.ts';
import { DatabaseMenu } from './DatabaseMenu.tsx';
import { DatabaseSelect } from './DatabaseSelect.tsx';
import { Loaded } from './Loaded.tsx';
import { showInTables } from './routes.ts';
import styles from './tables.module.css';

const COLUMNS: readonly DataColumn<TableSummary>[] = [
  {
    label: 'Table',
    render: ({ name, kind }) => (
      <span className={styles.named}>
        {kind.endsWith('view') ? <Eye /> : <Table2 />}
        <span>{name}</span>
      </span>
    ),
  },
];

const nameOf = ({ name }: TableSummary): string => name;

interface TableListProps {
  readonly database: string;
  readonly current?: string;
  /** The tab that stays open from one table to the next. */
  readonly tab?: string;
}

export function TableList({ database, current, tab }: TableListProps): ReactNode {
  const [search, setSearch] = useState('');
  const read = useCallback(({ catalog }: Connection) => catalog.listTables(database), [database]);
  const live = useLive(read, 'catalog');

  function list(tables: readonly TableSummary[]): ReactNode {
    return (
      <DataTable
        label="Tables"
        columns={COLUMNS}
        items={tables.filter(({ name }) => name.includes(search.trim().toLowerCase()))}
        keyOf={nameOf}
        selected={new Set(current ? [current] : [])}
        onSelect={(names) =>
          showInTables(database, [...names].find((name) => name !== current) ?? current, current && tab)
        }
        empty={
          tables.length > 0 ? (
            <EmptyState icon={SearchX} title="No table matches" />
          ) : (
            <EmptyState icon={Table2} title="No tables yet" />
          )
        }
      />
    );
  }

  return (
    <section aria-label="Database" className={styles.side}>
      <div className={styles.sideControls}>
        <DatabaseSelect value={database} onChange={(name) => showInTables(name)} />
        <DatabaseMenu database={database} tables={live.value ?? []} />
        <SearchField label="Search Tables" value={search} onChange={setSearch} />
      </div>
      <Loaded what="The tables" live={live}>
        {list}
      </Loaded>
    </section>
  );
}
