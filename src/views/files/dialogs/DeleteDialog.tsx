import { type ReactNode, useState } from 'react';
import { type DeletionSummary, skipsTrash } from '../../../engine/file-system.ts';
import { Checkbox } from '../../../ui/Checkbox.tsx';
import { FormDialog } from '../../../ui/Dialog.tsx';
import { countOf } from '../../../ui/format.ts';
import { notify } from '../../../ui/notifications.ts';
import { useConnection } from '../../workbench/connection.ts';
import { useSession } from '../../workbench/session.ts';
import { describePaths, restore, undoOf } from '../tasks.ts';
import { EntryList, NameList, type SelectionDialogProps } from './EntryList.tsx';
import { TableWarning } from './TableWarning.tsx';

export function DeleteDialog({ entries, onClose }: SelectionDialogProps): ReactNode {
  const connection = useConnection();
  const { files } = connection;
  const { user } = useSession();
  const paths = entries.map(({ path }) => path);
  const what = describePaths(paths);
  const hasNoTrash = paths.some((path) => skipsTrash(path, user));
  const [isPermanent, setPermanent] = useState(hasNoTrash);

  async function remove(): Promise<void> {
    if (isPermanent) {
      const undo = undoOf(connection, await files.delete(paths));
      return notify({ tone: 'success', title: `Deleted ${what}`, undo });
    }
    const trashed = await files.trash(paths);
    notify({
      tone: 'success',
      title: `Moved ${what} to the trash`,
      undo: () => void restore(connection, trashed),
    });
  }

  return (
    <FormDialog
      title={`Delete ${what}`}
      submitLabel="Delete"
      isDanger={isPermanent}
      onSubmit={remove}
      onClose={onClose}
    >
      <EntryList entries={entries} />
      <TableWarning entries={entries} action="delete" />
      <p>{isPermanent ? 'This does not go to the trash.' : 'You can restore this from the trash.'}</p>
      <Checkbox isSelected={isPermanent} isDisabled={hasNoTrash} onChange={setPermanent}>
        Delete permanently
      </Checkbox>
    </FormDialog>
  );
}

interface PurgeDialogProps {
  readonly deletions: readonly DeletionSummary[];
  readonly onClose: () => void;
}

export function PurgeDialog({ deletions, onClose }: PurgeDialogProps): ReactNode {
  const connection = useConnection();
  const titles = deletions.map(({ title }) => title);
  const what = titles.length === 1 ? titles[0] : countOf(titles.length, 'deletion');

  async function purge(): Promise<void> {
    const done = await connection.files.purge(deletions.flatMap(({ paths }) => paths));
    notify({ tone: 'success', title: `Deleted ${what}`, undo: undoOf(connection, done) });
  }

  return (
    <FormDialog title={`Delete ${what}`} submitLabel="Delete" isDanger onSubmit={purge} onClose={onClose}>
      <NameList names={titles} />
      <p>This is deleted permanently.</p>
    </FormDialog>
  );
}

export function EmptyTrashDialog({
  directory,
  onClose,
}: {
  readonly directory: string;
  readonly onClose: () => void;
}): ReactNode {
  const { files } = useConnection();
  return (
    <FormDialog
      title="Empty the trash"
      submitLabel="Empty Trash"
      isDanger
      onSubmit={() => files.delete([directory])}
      onClose={onClose}
    >
      <p>Everything in the trash is deleted permanently, the files of dropped tables included.</p>
    </FormDialog>
  );
}
