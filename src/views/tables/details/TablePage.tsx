import { Pencil, Play, SearchX, Settings2, Trash2 } from 'lucide-react';
import { type ComponentType, type ReactNode, useCallback, useState } from 'react';
import type { Connection } from '../../../connection/connection.ts';
import { nameReference } from '../../../connection/definitions.ts';
import type { Table } from '../../../engine/catalog.ts';
import { Badge } from '../../../ui/Badge.tsx';
import { Button } from '../../../ui/Button.tsx';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { Tabs } from '../../../ui/Tabs.tsx';
import { Bar, ToolbarSpacer } from '../../../ui/Toolbar.tsx';
import { LocalOnly } from '../../workbench/LocalOnly.tsx';
import { previewTable } from '../../workbench/preview-table.ts';
import { useLive } from '../../workbench/use-live.ts';
import { openInWorksheet } from '../../workbench/worksheet-requests.ts';
import { EditTable } from '../edit/EditTable.tsx';
import { Loaded } from '../Loaded.tsx';
import { EDIT_PAGE, showInTables } from '../routes.ts';
import { referenceTo } from '../statements.ts';
import { ColumnsTab, DetailsTab, StorageTab, type TabProps } from './DefinitionTabs.tsx';
import { FilesTab } from './FilesTab.tsx';
import { PartitionsTab } from './PartitionsTab.tsx';
import { DdlTab, SampleTab } from './QueryTabs.tsx';
import { StatisticsTab } from './StatisticsTab.tsx';
import { DropDialog, RenameDialog } from './TableDialogs.tsx';
import styles from '../tables.module.css';

interface Tab {
  readonly id: string;
  readonly label: string;
  readonly Content: ComponentType<TabProps>;
  /** A view has none. */
  readonly needsFiles?: boolean;
}

const TABS: readonly Tab[] = [
  { id: 'columns', label: 'COLUMNS', Content: ColumnsTab },
  { id: 'partitions', label: 'PARTITIONS', Content: PartitionsTab, needsFiles: true },
  { id: 'ddl', label: 'DDL', Content: DdlTab },
  { id: 'storage', label: 'STORAGE INFORMATION', Content: StorageTab, needsFiles: true },
  { id: 'details', label: 'DETAILED INFORMATION', Content: DetailsTab },
  { id: 'statistics', label: 'STATISTICS', Content: StatisticsTab, needsFiles: true },
  { id: 'sample', label: 'SAMPLE', Content: SampleTab },
  {
    id: 'files',
    label: 'FILES',
    Content: (props) => (
      <LocalOnly what="The list of files">
        <FilesTab {...props} />
      </LocalOnly>
    ),
    needsFiles: true,
  },
];

/** A view is its query, which is edited best in a worksheet. */
function edit(table: Table): void {
  if (table.kind !== 'view') return showInTables(table.database, table.name, EDIT_PAGE);
  const text = `USE ${nameReference(table.view!.database)};\nALTER VIEW ${referenceTo(table)} AS\n${table.view!.query};\n`;
  openInWorksheet({ title: table.name, text });
}

function TableDetails({ table, page }: TabProps & { readonly page?: string }): ReactNode {
  const { database, name, kind, temporary, properties } = table;
  const [dialog, setDialog] = useState<'rename' | 'drop'>();
  const close = (): void => setDialog(undefined);
  const tabs = TABS.filter(({ needsFiles }) => !needsFiles || kind !== 'view');
  return (
    <div className={styles.page}>
      <Bar className={styles.titleBar}>
        <h2>{name}</h2>
        <Badge>{temporary ? 'temporary' : kind.replace('-', ' ')}</Badge>
        <span className={styles.remark}>{properties.get('comment')}</span>
        <ToolbarSpacer />
        <Button variant="quiet" icon={Play} onPress={() => previewTable(database, name)}>
          Query
        </Button>
        <Button
          variant="quiet"
          icon={Settings2}
          isDisabled={kind === 'materialized-view'}
          onPress={() => edit(table)}
        >
          Edit
        </Button>
        <Button variant="quiet" icon={Pencil} onPress={() => setDialog('rename')}>
          Rename
        </Button>
        <Button variant="quiet" icon={Trash2} onPress={() => setDialog('drop')}>
          Drop
        </Button>
      </Bar>
      <Tabs
        label="Table"
        className={styles.fill}
        tabs={tabs.map(({ id, label, Content }) => ({ id, label, content: <Content table={table} /> }))}
        selected={tabs.find(({ id }) => id === page)?.id ?? 'columns'}
        onSelect={(id) => showInTables(database, name, id)}
      />
      {dialog === 'rename' && <RenameDialog table={table} onClose={close} />}
      {dialog === 'drop' && <DropDialog table={table} onClose={close} />}
    </div>
  );
}

interface TablePageProps {
  readonly database: string;
  readonly name: string;
  readonly page?: string;
}

export function TablePage({ database, name, page }: TablePageProps): ReactNode {
  const read = useCallback(
    async ({ catalog }: Connection) => (await catalog.describeTable(database, name)) ?? null,
    [database, name],
  );
  const live = useLive(read, 'table');
  function content(table: Table | null): ReactNode {
    // The form would write a type that Skep does not know back as STRING.
    if (table && page === EDIT_PAGE)
      return (
        <LocalOnly what="The form for editing a table">
          <EditTable table={table} />
        </LocalOnly>
      );
    if (table) return <TableDetails table={table} page={page} />;
    return (
      <EmptyState icon={SearchX} title={`${database} has no table ${name}`}>
        It may have been dropped or renamed. Choose one from the list.
      </EmptyState>
    );
  }
  return (
    <Loaded what="The table" live={live}>
      {content}
    </Loaded>
  );
}
