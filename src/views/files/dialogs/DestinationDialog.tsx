import { Folder } from 'lucide-react';
import { type ReactNode, useCallback, useState } from 'react';
import { ListBox, ListBoxItem, ListLayout, Virtualizer } from 'react-aria-components';
import type { LocalConnection } from '../../../connection/connection.ts';
import { joinPath, parentOf, resolvePath } from '../../../engine/file-system.ts';
import { FormDialog } from '../../../ui/Dialog.tsx';
import { notify } from '../../../ui/notifications.ts';
import { TextField } from '../../../ui/TextField.tsx';
import { useConnection } from '../../workbench/connection.ts';
import { useLive } from '../../workbench/use-live.ts';
import { Breadcrumbs } from '../Breadcrumbs.tsx';
import { describePaths, showAction, undoOf, unlessTaken } from '../tasks.ts';
import type { SelectionDialogProps } from './EntryList.tsx';
import { TableWarning } from './TableWarning.tsx';
import styles from './dialogs.module.css';

const WORDS = { copy: { verb: 'Copy', done: 'Copied' }, move: { verb: 'Move', done: 'Moved' } };
const LAYOUT = { rowHeight: 28 };

interface DestinationDialogProps extends SelectionDialogProps {
  readonly action: 'copy' | 'move';
}

export function DestinationDialog({ action, entries, onClose }: DestinationDialogProps): ReactNode {
  const connection = useConnection();
  const { files } = connection;
  const origin = parentOf(entries[0]!.path);
  const what = describePaths(entries.map(({ path }) => path));
  const [text, setText] = useState(origin);
  const { verb, done } = WORDS[action];

  async function transfer(): Promise<void> {
    const folder = resolveDestination(text, origin);
    const transfers = entries
      .map(({ path, name }) => ({ from: path, to: joinPath(folder, name) }))
      .filter(({ from, to }) => action === 'copy' || from !== to);
    if (transfers.length === 0) throw new Error('It is in that folder already. Choose another.');
    const others = transfers.filter(({ from, to }) => from !== to).map(({ to }) => to);
    await unlessTaken(files, others, async (clash) => {
      // A copy into its own folder is a duplicate.
      const outcome = await files[action](transfers, others.length === 0 ? 'keep-both' : clash);
      notify({
        tone: 'success',
        title: `${done} ${what}`,
        detail: `to ${folder}`,
        action: showAction(folder),
        undo: undoOf(connection, outcome),
      });
    });
  }

  return (
    <FormDialog
      title={`${verb} ${what}`}
      submitLabel={verb}
      isSubmitDisabled={text.trim() === ''}
      onSubmit={transfer}
      onClose={onClose}
    >
      <TextField
        label="To folder"
        description="A folder that is not there is made. file:/// is the local disk."
        isCode
        autoFocus
        value={text}
        onChange={setText}
      />
      <FolderPicker text={text} origin={origin} onPick={setText} />
      {action === 'move' && <TableWarning entries={entries} action="move" />}
    </FormDialog>
  );
}

/** A path from `/` is in HDFS, even if the files come from the local disk. */
function resolveDestination(text: string, origin: string): string {
  return resolvePath(text.trim(), text.trim().startsWith('/') ? '/' : origin);
}

interface FolderPickerProps {
  readonly text: string;
  readonly origin: string;
  readonly onPick: (path: string) => void;
}

/** The folders in the one that is typed; while that names none, those that it may be the start of. */
function FolderPicker({ text, origin, onPick }: FolderPickerProps): ReactNode {
  const read = useCallback(
    async ({ files }: LocalConnection) => {
      const typed = resolveDestination(text, origin);
      const path = (await files.stat(typed))?.kind === 'directory' ? typed : parentOf(typed);
      const children = await files.list(path);
      return {
        path,
        folders: children.filter((child) => child.kind === 'directory' && child.path.startsWith(typed)),
      };
    },
    [text, origin],
  );
  const { value } = useLive(read, 'files');
  return (
    <div className={styles.picker}>
      <div className={styles.pickerPath}>{value && <Breadcrumbs path={value.path} onOpen={onPick} />}</div>
      <Virtualizer layout={ListLayout} layoutOptions={LAYOUT}>
        <ListBox
          aria-label="Folders"
          className={styles.folders}
          items={value?.folders ?? []}
          renderEmptyState={() => value && <p className={styles.noFolders}>No folders in here</p>}
          onAction={(path) => onPick(String(path))}
        >
          {({ path, name }) => (
            <ListBoxItem id={path} textValue={name} className={styles.folder}>
              <Folder />
              {name}
            </ListBoxItem>
          )}
        </ListBox>
      </Virtualizer>
    </div>
  );
}
