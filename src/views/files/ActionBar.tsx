import {
  ArchiveRestore,
  Combine,
  Copy,
  Download,
  FolderInput,
  FolderOpen,
  Lock,
  type LucideIcon,
  PackageOpen,
  Pencil,
  Table2,
  Trash2,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { LocalConnection } from '../../connection/connection.ts';
import { type FileStatus, isInTrash } from '../../engine/file-system.ts';
import { Button } from '../../ui/Button.tsx';
import { Toolbar, ToolbarSpacer } from '../../ui/Toolbar.tsx';
import { useCommands } from '../workbench/commands.ts';
import { useConnection } from '../workbench/connection.ts';
import { unpack } from '../workbench/unpack.ts';
import { uploadTables } from '../workbench/upload-table.ts';
import { ask } from './dialogs/requests.ts';
import { openEntry } from './open-entry.ts';
import { downloadEntries, isArchive, restore } from './tasks.ts';
import styles from './FilesView.module.css';

type Selection = readonly FileStatus[];

interface Action {
  readonly label: string;
  readonly icon: LucideIcon;
  readonly key?: string;
  /** Asked only of a selection that is not empty. */
  readonly appliesTo?: (entries: Selection) => boolean;
  /** Left out, rather than greyed, where it does not apply. */
  readonly isOccasional?: boolean;
  readonly perform: (entries: Selection, connection: LocalConnection) => unknown;
}

const isOne = (entries: Selection): boolean => entries.length === 1;

/** Ambari's actions in Ambari's order, then ours. */
const ACTIONS: readonly Action[] = [
  {
    label: 'Open',
    icon: FolderOpen,
    appliesTo: isOne,
    perform: ([entry], { files }) => openEntry(files, entry!),
  },
  {
    label: 'Rename',
    icon: Pencil,
    key: 'F2',
    appliesTo: isOne,
    perform: (entries) => ask({ kind: 'rename', entries }),
  },
  { label: 'Permissions', icon: Lock, perform: (entries) => ask({ kind: 'permissions', entries }) },
  { label: 'Delete', icon: Trash2, perform: (entries) => ask({ kind: 'delete', entries }) },
  { label: 'Copy', icon: Copy, perform: (entries) => ask({ kind: 'copy', entries }) },
  { label: 'Move', icon: FolderInput, perform: (entries) => ask({ kind: 'move', entries }) },
  { label: 'Download', icon: Download, perform: (entries, { files }) => downloadEntries(files, entries) },
  {
    label: 'Concatenate',
    icon: Combine,
    appliesTo: (entries) => entries.length > 1 && entries.every(({ kind }) => kind === 'file'),
    perform: (entries) => ask({ kind: 'concatenate', entries }),
  },
  {
    label: 'Create table',
    icon: Table2,
    isOccasional: true,
    appliesTo: (entries) => entries.every(({ kind }) => kind === 'file'),
    perform: (entries) => uploadTables(entries.map(({ path }) => path)),
  },
  {
    label: 'Unzip',
    icon: PackageOpen,
    isOccasional: true,
    appliesTo: (entries) => entries.every(isArchive),
    perform: (entries, { files }) => Promise.all(entries.map((entry) => unpack(files, entry.path))),
  },
  {
    label: 'Restore',
    icon: ArchiveRestore,
    isOccasional: true,
    appliesTo: (entries) => entries.every(({ path }) => isInTrash(path)),
    perform: (entries, connection) =>
      restore(
        connection,
        entries.map(({ path }) => path),
      ),
  },
];

interface ActionBarProps {
  readonly selection: Selection;
  /** A few words on what is shown. */
  readonly children: ReactNode;
}

export function ActionBar({ selection, children }: ActionBarProps): ReactNode {
  const connection = useConnection();
  const actions = ACTIONS.map((action) => ({
    ...action,
    name: `files.${action.label.toLowerCase()}`,
    applies: selection.length > 0 && (action.appliesTo?.(selection) ?? true),
    perform: () => action.perform(selection, connection),
  })).filter(({ applies, isOccasional }) => applies || !isOccasional);
  useCommands(actions.filter(({ applies }) => applies));
  return (
    <Toolbar label="Actions on the selection">
      {actions.map(({ label, icon, applies, perform }) => (
        <Button key={label} variant="quiet" icon={icon} isDisabled={!applies} onPress={perform}>
          {label}
        </Button>
      ))}
      <ToolbarSpacer />
      <span className={styles.muted}>{children}</span>
    </Toolbar>
  );
}
