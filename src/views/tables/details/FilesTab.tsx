import { Files, FolderOpen } from 'lucide-react';
import { type ReactNode, useCallback } from 'react';
import type { LocalConnection } from '../../../connection/connection.ts';
import { type FileStatus, isWithin, relativePath } from '../../../engine/file-system.ts';
import { Button } from '../../../ui/Button.tsx';
import { type DataColumn, DataTable } from '../../../ui/DataTable.tsx';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { countOf, formatBytes, formatDateTime } from '../../../ui/format.ts';
import { Toolbar, ToolbarSpacer } from '../../../ui/Toolbar.tsx';
import { navigate } from '../../workbench/navigation.ts';
import { useLive } from '../../workbench/use-live.ts';
import { Loaded } from '../Loaded.tsx';
import type { TabProps } from './DefinitionTabs.tsx';
import styles from '../tables.module.css';

const MAX_ENTRIES = 50_000;

/** The files below the table's folder, and those of partitions that lie elsewhere. */
async function tableFiles(
  { files, catalog }: LocalConnection,
  database: string,
  name: string,
  location: string,
): Promise<FileStatus[]> {
  const partitions = await catalog.listPartitions(database, name);
  const elsewhere = partitions
    .map(({ storage }) => storage.location)
    .filter((path) => !isWithin(path, location));
  const places = await files.existing([location, ...new Set(elsewhere)]);
  const found = await Promise.all(
    places.map(async (place) =>
      place.kind === 'file' ? [place] : files.search(place.path, '', MAX_ENTRIES),
    ),
  );
  return found.flat().filter(({ kind }) => kind === 'file');
}

const pathOf = ({ path }: FileStatus): string => path;

export function FilesTab({ table }: TabProps): ReactNode {
  const {
    database,
    name,
    storage: { location },
  } = table;
  const read = useCallback(
    (connection: LocalConnection) => tableFiles(connection, database, name, location),
    [database, name, location],
  );
  const columns: DataColumn<FileStatus>[] = [
    {
      label: 'Name',
      sortKey: pathOf,
      render: ({ path }) => (isWithin(path, location) && relativePath(path, location)) || path,
    },
    {
      label: 'Size',
      width: 110,
      align: 'end',
      sortKey: ({ size }) => size,
      render: ({ size }) => formatBytes(size),
    },
    {
      label: 'Last Modified',
      width: 170,
      isMuted: true,
      sortKey: ({ modified }) => modified,
      render: ({ modified }) => formatDateTime(modified),
    },
  ];
  const list = (files: readonly FileStatus[]): ReactNode => (
    <>
      <Toolbar label="Files">
        <Button variant="quiet" icon={FolderOpen} onPress={() => navigate('files', location)}>
          Open in Files View
        </Button>
        <code className={styles.remark}>{location}</code>
        <ToolbarSpacer />
        <span className={styles.remark}>
          {countOf(files.length, 'file')}, {formatBytes(files.reduce((sum, { size }) => sum + size, 0))}
        </span>
      </Toolbar>
      <DataTable
        label="Files"
        columns={columns}
        items={files}
        keyOf={pathOf}
        onOpen={({ path }) => navigate('files', path)}
        empty={
          <EmptyState icon={Files} title="No files yet">
            A table is the files in its folder. Put one there, or run LOAD DATA or INSERT.
          </EmptyState>
        }
      />
    </>
  );
  return (
    <Loaded what="The files" live={useLive(read, 'files')}>
      {list}
    </Loaded>
  );
}
