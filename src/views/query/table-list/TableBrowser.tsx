import { CircleAlert, Database, SearchX, Table2 } from 'lucide-react';
import { lazy, memo, type ReactNode, Suspense, useCallback, useState } from 'react';
import type { LocalConnection } from '../../../connection/connection.ts';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { messageOf } from '../../../ui/format.ts';
import { SearchField } from '../../../ui/SearchField.tsx';
import { Select } from '../../../ui/Select.tsx';
import { previewTable } from '../../workbench/preview-table.ts';
import { useLive } from '../../workbench/use-live.ts';
import { type PaneProps, insertText } from '../pane-props.ts';
import { useDatabases } from '../worksheets/use-database.ts';
import styles from './tables.module.css';

const TableTree = lazy(() => import('./TableTree.tsx'));

interface Props extends Pick<PaneProps, 'editor'> {
  readonly database: string;
  readonly onChooseDatabase: (database: string) => void;
}

/** A worksheet's or a cell's database and its tables, kept up to date. */
export const TableBrowser = memo(function TableBrowser({
  editor,
  database,
  onChooseDatabase,
}: Props): ReactNode {
  const [search, setSearch] = useState('');
  const databases = useDatabases();
  const isMissing = databases?.includes(database) === false;
  const readTables = useCallback(({ catalog }: LocalConnection) => catalog.listTables(database), [database]);
  const { value: tables, error } = useLive(readTables, 'catalog');

  function list(): ReactNode {
    if (isMissing) {
      return (
        <EmptyState icon={CircleAlert} title={`There is no database ${database}`}>
          Your statements run in it. Create it again, or choose another above.
        </EmptyState>
      );
    }
    if (error) {
      return (
        <EmptyState icon={CircleAlert} title="The tables could not be listed">
          {messageOf(error)}
        </EmptyState>
      );
    }
    if (!tables) return null;
    if (tables.length === 0) {
      return (
        <EmptyState icon={Table2} title="No tables yet">
          Run CREATE TABLE, or drop a CSV on this page.
        </EmptyState>
      );
    }
    const matches = tables.filter(({ name }) => name.includes(search.trim().toLowerCase()));
    if (matches.length === 0) return <EmptyState icon={SearchX} title="No table matches" />;
    return (
      <TableTree
        tables={matches}
        onPreview={(table) => previewTable(database, table)}
        onInsert={(name) => insertText(editor, name)}
      />
    );
  }

  return (
    <section aria-label="Database" className={styles.browser}>
      <div className={styles.controls}>
        <Select
          aria-label="Database"
          icon={Database}
          options={[...new Set([...(databases ?? []), database])].map((name) => ({
            value: name,
            label: name,
          }))}
          value={database}
          onChange={onChooseDatabase}
        />
        <SearchField label="Search Tables" value={search} onChange={setSearch} />
      </div>
      <Suspense>{list()}</Suspense>
    </section>
  );
});
