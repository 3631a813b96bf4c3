import { type ReactNode, useState } from 'react';
import { skipsTrash } from '../../../engine/hdfs/trash.ts';
import { Checkbox } from '../../../ui/Checkbox.tsx';
import { FormDialog } from '../../../ui/Dialog.tsx';
import { notify } from '../../../ui/notifications.ts';
import { useConnection } from '../../workbench/connection.ts';
import { useSession } from '../../workbench/session.ts';
import { describePaths, restore } from '../tasks.ts';
import { EntryList, type SelectionDialogProps } from './EntryList.tsx';

export function DeleteDialog({ entries, onClose }: SelectionDialogProps): ReactNode {
  const { files } = useConnection();
  const { user } = useSession();
  const paths = entries.map(({ path }) => path);
  const what = describePaths(paths);
  const hasNoTrash = paths.some((path) => skipsTrash(path, user));
  const [isPermanent, setPermanent] = useState(hasNoTrash);

  async function remove(): Promise<void> {
    if (isPermanent) return files.delete(paths);
    const trashed = await files.trash(paths);
    const action = { label: 'Undo', perform: () => void restore(files, trashed) };
    notify({ tone: 'success', title: `Moved ${what} to the trash`, action });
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
      <p>{isPermanent ? 'This does not go to the trash.' : 'You can restore this from the trash.'}</p>
      <Checkbox isSelected={isPermanent} isDisabled={hasNoTrash} onChange={setPermanent}>
        Delete permanently
      </Checkbox>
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
