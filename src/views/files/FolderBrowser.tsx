import { EmptyTrash, TrashControls } from './trash/TrashControls.tsx';
import { FilePlus, FolderOpen, FolderPlus, SearchX, TriangleAlert, Upload } from 'lucide-react';
import { type ReactNode, useCallback, useMemo, useState } from 'react';
import type { LocalConnection } from '../../connection/connection.ts';
import { type FileStatus, isLocal, trashDirectory } from '../../engine/file-system.ts';
import { Button } from '../../ui/Button.tsx';
import type { Sort } from '../../ui/DataTable.tsx';
import { DropArea } from '../../ui/DropZone.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { countOf, formatBytes, formatCount, messageOf } from '../../ui/format.ts';
import { Loading } from '../../ui/Progress.tsx';
import { SearchField } from '../../ui/SearchField.tsx';
import { useCommands } from '../workbench/commands.ts';
import { useConnection } from '../workbench/connection.ts';
import { useSession } from '../workbench/session.ts';
import { useLive } from '../workbench/use-live.ts';
import { ActionBar } from './ActionBar.tsx';
import { ask } from './dialogs/requests.ts';
import { FileTable, folderAt, inOrderShown } from './FileTable.tsx';
import { LocationBar } from './LocationBar.tsx';
import { upload } from './tasks.ts';
import { UnsavedEdits } from './viewer/UnsavedEdits.tsx';
import styles from './FilesView.module.css';

const SEARCH_LIMIT = 1000;

const FOLDER_ROWS = { at: folderAt, label: (folder: string): string => `Drop to upload to ${folder}` };

export function FolderBrowser({ directory }: { readonly directory: string }): ReactNode {
  const connection = useConnection();
  const isTrash = directory === trashDirectory(useSession().user);
  const [search, setSearch] = useState('');
  const [selected, setSelected] = useState<ReadonlySet<string>>(new Set());
  const [sort, setSort] = useState<Sort>();
  const read = useCallback(
    async (connection: LocalConnection) => {
      if (!(await connection.files.stat(directory))) return [];
      return search
        ? connection.files.search(directory, search, SEARCH_LIMIT)
        : connection.files.list(directory);
    },
    [directory, search],
  );
  const { value: entries, error } = useLive(read, 'files');
  const selection = useMemo(
    () => inOrderShown(entries?.filter(({ path }) => selected.has(path)) ?? [], sort),
    [entries, selected, sort],
  );
  const commands = useMemo(
    () => [
      {
        name: 'files.new-file',
        label: 'New File',
        icon: FilePlus,
        perform: () => ask({ kind: 'new-file', directory }),
      },
      {
        name: 'files.new-folder',
        label: 'New Folder',
        icon: FolderPlus,
        perform: () => ask({ kind: 'new-folder', directory }),
      },
      {
        name: 'files.upload',
        label: 'Upload',
        icon: Upload,
        perform: () => ask({ kind: 'upload', directory }),
      },
    ],
    [directory],
  );
  useCommands(commands);

  return (
    <>
      <LocationBar path={directory}>
        <SearchField label="Search in this folder" width={200} value={search} onChange={setSearch} />
        {isTrash ? (
          <TrashControls directory={directory} isEmpty={!entries?.length} />
        ) : (
          commands.map(({ name, label, icon, perform }) => (
            <Button
              key={name}
              icon={icon}
              variant={icon === Upload ? 'primary' : 'secondary'}
              onPress={perform}
            >
              {label}
            </Button>
          ))
        )}
      </LocationBar>
      <ActionBar selection={selection}>{entries && summary(entries, selection, search !== '')}</ActionBar>
      <UnsavedEdits directory={directory} />
      <DropArea
        label={FOLDER_ROWS.label(directory)}
        places={FOLDER_ROWS}
        onTree={(picked, folder = directory) => upload(connection, folder, picked)}
      >
        <div className={styles.fill}>
          {error !== undefined ? (
            <EmptyState icon={TriangleAlert} title="This folder cannot be listed">
              {messageOf(error)}
            </EmptyState>
          ) : entries ? (
            <FileTable
              directory={directory}
              entries={entries}
              selected={selected}
              onSelect={setSelected}
              sort={sort}
              onSort={setSort}
              empty={<Nothing directory={directory} search={search} isTrash={isTrash} />}
            />
          ) : (
            <Loading />
          )}
        </div>
      </DropArea>
    </>
  );
}

function summary(
  entries: readonly FileStatus[],
  selection: readonly FileStatus[],
  isSearch: boolean,
): string {
  const counted = selection.length > 0 ? selection : entries;
  const bytes = counted.reduce((sum, { size }) => sum + size, 0);
  const size = counted.every(({ kind }) => kind === 'file') && bytes > 0 ? `, ${formatBytes(bytes)}` : '';
  if (selection.length > 0)
    return `${formatCount(selection.length)} of ${formatCount(entries.length)} selected${size}`;
  if (!isSearch) return countOf(entries.length, 'item') + size;
  return `${entries.length === SEARCH_LIMIT ? 'The first ' : ''}${countOf(entries.length, 'match', 'matches')}`;
}

interface NothingProps {
  readonly directory: string;
  readonly search: string;
  readonly isTrash: boolean;
}

function Nothing({ directory, search, isTrash }: NothingProps): ReactNode {
  if (search) {
    return (
      <EmptyState icon={SearchX} title={`Nothing here is named like “${search}”`}>
        The search looks in every folder below this one. Try part of a name, or a pattern such as *.csv.
      </EmptyState>
    );
  }
  if (isTrash) return <EmptyTrash />;
  return (
    <EmptyState icon={FolderOpen} title="This folder is empty">
      Drop files or whole folders here, or press Upload.
      {isLocal(directory) && ' This simulated disk is what LOAD DATA LOCAL and hdfs dfs -put read from.'}
    </EmptyState>
  );
}
