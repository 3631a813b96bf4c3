import { type ReactNode, useState } from 'react';
import { skipsTrash } from '../../../engine/file-system.ts';
import { FormDialog } from '../../../ui/Dialog.tsx';
import { SegmentedControl } from '../../../ui/SegmentedControl.tsx';
import { useSession } from '../../workbench/session.ts';
import { describePaths } from '../tasks.ts';
import { NameList } from './EntryList.tsx';
import type { Clash } from './requests.ts';
import styles from './dialogs.module.css';

const CHOICES = [
  { value: 'keep-both', label: 'Keep both' },
  { value: 'replace', label: 'Replace' },
] as const;

export function ClashDialog({
  taken,
  isRestore,
  proceed,
  onClose,
}: Clash & { onClose: () => void }): ReactNode {
  const { user } = useSession();
  const [choice, setChoice] = useState<(typeof CHOICES)[number]['value']>('keep-both');
  const isFinal = skipsTrash(taken[0]!, user);
  const named = taken.filter((name) => !/^(\/|file:)/.test(name));
  // If a table clashes, so does its folder. Only the table is named.
  const told = named.length > 0 ? named : taken;
  const what = named.length === 1 ? named[0] : describePaths(told);
  const title = `${what} already ${told.length === 1 ? 'exists' : 'exist'}`;
  const keepBoth = isRestore
    ? 'What is restored gets _copy_1 in its name. Dropped partitions and earlier rows come back as a table of their own.'
    : 'The new one gets _copy_1 in its name. A table reads every file in its folder, so it would read both.';
  const replace =
    named.length > 0
      ? 'What is there now is dropped, as by DROP, and its files go to the trash.'
      : `What is there now ${isFinal ? 'is deleted permanently' : 'goes to the trash'}.`;
  return (
    <FormDialog
      title={title}
      submitLabel="Continue"
      isDanger={choice === 'replace' && isFinal}
      onSubmit={() => proceed(choice)}
      onClose={onClose}
    >
      <NameList names={taken} />
      <div className={styles.row}>
        <SegmentedControl label="What to do" options={CHOICES} value={choice} onChange={setChoice} />
      </div>
      <p>{choice === 'keep-both' ? keepBoth : replace}</p>
    </FormDialog>
  );
}
