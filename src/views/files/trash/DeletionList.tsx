import {
  ArchiveRestore,
  Database,
  File,
  FolderOpen,
  History,
  SearchX,
  Table2,
  Trash2,
  TriangleAlert,
} from 'lucide-react';
import { type ReactNode, useCallback, useMemo, useState } from 'react';
import type { LocalConnection } from '../../../connection/connection.ts';
import { type DeletionSummary, nameOf, searchMatcher } from '../../../engine/file-system.ts';
import { Button } from '../../../ui/Button.tsx';
import { type DataColumn, DataTable } from '../../../ui/DataTable.tsx';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { countOf, formatBytes, formatCount, formatDateTime, messageOf } from '../../../ui/format.ts';
import { Loading } from '../../../ui/Progress.tsx';
import { SearchField } from '../../../ui/SearchField.tsx';
import { Toolbar, ToolbarSpacer } from '../../../ui/Toolbar.tsx';
import { useCommands } from '../../workbench/commands.ts';
import { useConnection } from '../../workbench/connection.ts';
import { navigate } from '../../workbench/navigation.ts';
import { useLive } from '../../workbench/use-live.ts';
import { ask } from '../dialogs/requests.ts';
import styles from '../FilesView.module.css';
import { LocationBar } from '../LocationBar.tsx';
import { restore } from '../tasks.ts';
import { EmptyTrash, TrashControls } from './TrashControls.tsx';

const ICONS = {
  files: File,
  database: Database,
  table: Table2,
  partitions: Table2,
  rows: History,
  columns: History,
  definition: Table2,
};

const COLUMNS: readonly DataColumn<DeletionSummary>[] = [
  {
    label: 'Name',
    minWidth: 220,
    render: (deletion) => <Title {...deletion} />,
    sortKey: ({ title }) => title,
  },
  {
    label: 'From',
    minWidth: 160,
    isMuted: true,
    render: ({ folder }) => folder,
    sortKey: ({ folder }) => folder,
  },
  {
    label: 'Deleted',
    width: 170,
    isMuted: true,
    render: ({ time }) => (time === undefined ? '–' : formatDateTime(time)),
    sortKey: ({ time }) => time ?? 0,
  },
  {
    label: 'Files',
    width: 80,
    align: 'end',
    render: ({ fileCount }) => formatCount(fileCount),
    sortKey: ({ fileCount }) => fileCount,
  },
  {
    label: 'Size',
    width: 100,
    align: 'end',
    render: ({ bytes }) => formatBytes(bytes),
    sortKey: ({ bytes }) => bytes,
  },
];

function keyOf({ paths }: DeletionSummary): string {
  return paths[0]!;
}

function hasFiles({ kind }: DeletionSummary): boolean {
  return kind !== 'definition';
}

function open(deletion: DeletionSummary): void {
  if (hasFiles(deletion)) navigate('files', keyOf(deletion));
}

/** The trash, with a row for all that one statement, command or dialog deleted. */
export function DeletionList({ trash }: { readonly trash: string }): ReactNode {
  const connection = useConnection();
  const [search, setSearch] = useState('');
  const [selected, setSelected] = useState<ReadonlySet<string>>(new Set());
  const read = useCallback(({ files }: LocalConnection) => files.deletions(trash), [trash]);
  const { value: all, error } = useLive(read, 'files');
  const shown = useMemo(() => {
    const matches = searchMatcher(search);
    return (all ?? [])
      .filter(({ title, paths }) => matches(title) || paths.some((path) => matches(nameOf(path))))
      .sort((first, second) => (second.time ?? 0) - (first.time ?? 0));
  }, [all, search]);
  const chosen = shown.filter((deletion) => selected.has(keyOf(deletion)));
  const actions = [
    {
      label: 'Restore',
      icon: ArchiveRestore,
      applies: chosen.length > 0,
      perform: () =>
        void restore(
          connection,
          chosen.flatMap(({ paths }) => paths),
        ),
    },
    {
      label: 'Open',
      icon: FolderOpen,
      applies: chosen.length === 1 && hasFiles(chosen[0]!),
      perform: () => open(chosen[0]!),
    },
    {
      label: 'Delete',
      icon: Trash2,
      applies: chosen.length > 0,
      perform: () => ask({ kind: 'purge', deletions: chosen }),
    },
  ].map((action) => ({ ...action, name: `files.${action.label.toLowerCase()}` }));
  useCommands(actions.filter(({ applies }) => applies));

  return (
    <>
      <LocationBar path={trash}>
        <SearchField label="Search in this folder" width={200} value={search} onChange={setSearch} />
        <TrashControls directory={trash} isEmpty={!all?.length} />
      </LocationBar>
      <Toolbar label="Actions on the selection">
        {actions.map(({ label, icon, applies, perform }) => (
          <Button key={label} variant="quiet" icon={icon} isDisabled={!applies} onPress={perform}>
            {label}
          </Button>
        ))}
        <ToolbarSpacer />
        <span className={styles.muted}>{all && countOf(shown.length, 'deletion')}</span>
      </Toolbar>
      <div className={styles.fill}>
        {error !== undefined ? (
          <EmptyState icon={TriangleAlert} title="The trash cannot be listed">
            {messageOf(error)}
          </EmptyState>
        ) : all ? (
          <DataTable
            label="Deletions"
            columns={COLUMNS}
            items={shown}
            keyOf={keyOf}
            selected={selected}
            onSelect={setSelected}
            onOpen={open}
            empty={
              all.length === 0 ? (
                <EmptyTrash />
              ) : (
                <EmptyState icon={SearchX} title={`No deletion is named like “${search}”`}>
                  Switch to Folders to search inside the folders that were deleted.
                </EmptyState>
              )
            }
          />
        ) : (
          <Loading />
        )}
      </div>
    </>
  );
}

function Title({ kind, title }: DeletionSummary): ReactNode {
  const Icon = ICONS[kind];
  return (
    <span className={styles.name}>
      <Icon />
      <span>{title}</span>
    </span>
  );
}
