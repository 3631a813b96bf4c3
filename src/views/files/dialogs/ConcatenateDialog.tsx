import { type ReactNode, useState } from 'react';
import { joinPath, parentOf } from '../../../engine/file-system.ts';
import { FormDialog } from '../../../ui/Dialog.tsx';
import { download } from '../../../ui/download.ts';
import { countOf } from '../../../ui/format.ts';
import { SegmentedControl } from '../../../ui/SegmentedControl.tsx';
import { TextField } from '../../../ui/TextField.tsx';
import { useConnection } from '../../workbench/connection.ts';
import { EntryList, type SelectionDialogProps } from './EntryList.tsx';
import { nameProblem } from './NameDialog.tsx';
import styles from './dialogs.module.css';

/** Ambari only downloads, so that comes first. */
const TARGETS = [
  { value: 'download', label: 'Download' },
  { value: 'save', label: 'Save beside them' },
] as const;

export function ConcatenateDialog({ entries, onClose }: SelectionDialogProps): ReactNode {
  const { files } = useConnection();
  const [name, setName] = useState('concatenated.txt');
  const [target, setTarget] = useState<(typeof TARGETS)[number]['value']>('download');
  const paths = entries.map(({ path }) => path);

  async function concatenate(): Promise<void> {
    if (target === 'save') await files.concatenate(paths, joinPath(parentOf(paths[0]!), name.trim()));
    else download(name.trim(), new Blob(await Promise.all(paths.map((path) => files.download(path)))));
  }

  return (
    <FormDialog
      title={`Concatenate ${countOf(entries.length, 'file')}`}
      submitLabel="Concatenate"
      isSubmitDisabled={name.trim() === ''}
      onSubmit={concatenate}
      onClose={onClose}
    >
      <p>Their bytes are joined in this order, with nothing between them.</p>
      <EntryList entries={entries} />
      <TextField label="Name" isCode autoFocus value={name} onChange={setName} validate={nameProblem} />
      <div className={styles.row}>
        <SegmentedControl label="Where it goes" options={TARGETS} value={target} onChange={setTarget} />
      </div>
    </FormDialog>
  );
}
