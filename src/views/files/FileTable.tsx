import { File, FileArchive, Folder } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { type FileStatus, permissionText, relativePath } from '../../engine/file-system.ts';
import { type DataColumn, DataTable, type Sort, sorted } from '../../ui/DataTable.tsx';
import { formatBytes, formatCount, formatDateTime } from '../../ui/format.ts';
import { useConnection } from '../workbench/connection.ts';
import { hrefTo } from '../workbench/navigation.ts';
import { mayBeNotebook, openEntry } from './open-entry.ts';
import { isArchive } from './tasks.ts';
import styles from './FilesView.module.css';

const DETAILS: readonly DataColumn<FileStatus>[] = [
  {
    label: 'Size',
    width: 100,
    align: 'end',
    render: ({ kind, size }) =>
      kind === 'file' ? <span title={`${formatCount(size)} bytes`}>{formatBytes(size)}</span> : '–',
    sortKey: ({ size }) => size,
  },
  {
    label: 'Last Modified',
    width: 170,
    isMuted: true,
    render: ({ modified }) => formatDateTime(modified),
    sortKey: ({ modified }) => modified,
  },
  { label: 'Owner', width: 120, isMuted: true, render: ({ owner }) => owner, sortKey: ({ owner }) => owner },
  { label: 'Group', width: 120, isMuted: true, render: ({ group }) => group, sortKey: ({ group }) => group },
  {
    label: 'Permission',
    width: 120,
    isMuted: true,
    render: (entry) => <code>{permissionText(entry)}</code>,
    sortKey: permissionText,
  },
];

interface FileTableProps {
  readonly directory: string;
  readonly entries: readonly FileStatus[];
  readonly selected: ReadonlySet<string>;
  readonly onSelect: (paths: ReadonlySet<string>) => void;
  readonly sort?: Sort;
  readonly onSort: (sort: Sort) => void;
  readonly empty: ReactNode;
}

function pathOf({ path }: FileStatus): string {
  return path;
}

function columnsFor(directory: string): DataColumn<FileStatus>[] {
  const render = (entry: FileStatus): ReactNode => <Name entry={entry} directory={directory} />;
  return [{ label: 'Name', minWidth: 200, render, sortKey: pathOf }, ...DETAILS];
}

export function inOrderShown(entries: readonly FileStatus[], sort: Sort | undefined): readonly FileStatus[] {
  return sorted(entries, columnsFor(''), sort);
}

/** The folder whose row holds this element. */
export function folderAt(element: Element): string | undefined {
  return element.closest('[role=row]')?.querySelector<HTMLElement>('[data-kind=directory]')?.dataset.path;
}

export function FileTable({ directory, entries, ...table }: FileTableProps): ReactNode {
  const { files } = useConnection();
  const columns = useMemo(() => columnsFor(directory), [directory]);
  return (
    <DataTable
      {...table}
      label="Files"
      columns={columns}
      items={entries}
      keyOf={pathOf}
      onOpen={(entry) => openEntry(files, entry)}
    />
  );
}

/** A name opens, and the rest of its row selects. What a search found below is named by its way there. */
function Name({ entry, directory }: { readonly entry: FileStatus; readonly directory: string }): ReactNode {
  const { files } = useConnection();
  const Icon = entry.kind === 'directory' ? Folder : isArchive(entry) ? FileArchive : File;
  return (
    <a
      className={styles.name}
      data-kind={entry.kind}
      data-path={entry.path}
      href={hrefTo('files', entry.path)}
      tabIndex={-1}
      draggable={false}
      onClick={(event) => {
        if (!mayBeNotebook(entry) || event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        void openEntry(files, entry);
      }}
    >
      <Icon />
      <span>{relativePath(entry.path, directory)}</span>
    </a>
  );
}
