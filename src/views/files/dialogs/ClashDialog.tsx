import { type ReactNode, useState } from 'react';
import type { NameClash } from '../../../connection/files.ts';
import { skipsTrash } from '../../../engine/file-system.ts';
import { FormDialog } from '../../../ui/Dialog.tsx';
import { SegmentedControl } from '../../../ui/SegmentedControl.tsx';
import { useSession } from '../../workbench/session.ts';
import { describePaths } from '../tasks.ts';
import { EntryList, type SelectionDialogProps } from './EntryList.tsx';
import styles from './dialogs.module.css';

const CHOICES = [
  { value: 'keep-both', label: 'Keep both' },
  { value: 'replace', label: 'Replace' },
] as const;

interface ClashDialogProps extends SelectionDialogProps {
  readonly proceed: (clash: NameClash) => Promise<void>;
}

export function ClashDialog({ entries, proceed, onClose }: ClashDialogProps): ReactNode {
  const { user } = useSession();
  const [choice, setChoice] = useState<(typeof CHOICES)[number]['value']>('keep-both');
  const isFinal = skipsTrash(entries[0]!.path, user);
  const title = `${describePaths(entries.map(({ path }) => path))} already ${entries.length === 1 ? 'exists' : 'exist'}`;
  return (
    <FormDialog
      title={title}
      submitLabel="Continue"
      isDanger={choice === 'replace' && isFinal}
      onSubmit={() => proceed(choice)}
      onClose={onClose}
    >
      <EntryList entries={entries} />
      <div className={styles.row}>
        <SegmentedControl label="What to do" options={CHOICES} value={choice} onChange={setChoice} />
      </div>
      <p>
        {choice === 'keep-both'
          ? 'The new one gets _copy_1 in its name. A table reads every file in its folder, so it would read both.'
          : `What is there now ${isFinal ? 'is deleted permanently' : 'goes to the trash'}.`}
      </p>
    </FormDialog>
  );
}
