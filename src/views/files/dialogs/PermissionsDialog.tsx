import { type ReactNode, useState } from 'react';
import { permissionText } from '../../../engine/file-system.ts';
import { Checkbox } from '../../../ui/Checkbox.tsx';
import { FormDialog } from '../../../ui/Dialog.tsx';
import { TextField } from '../../../ui/TextField.tsx';
import { useConnection } from '../../workbench/connection.ts';
import { describePaths } from '../tasks.ts';
import type { SelectionDialogProps } from './EntryList.tsx';
import styles from './dialogs.module.css';

const CLASSES = ['User', 'Group', 'Other'];
const RIGHTS = ['Read', 'Write', 'Execute'];

export function PermissionsDialog({ entries, onClose }: SelectionDialogProps): ReactNode {
  const { files } = useConnection();
  const first = entries[0]!;
  const paths = entries.map(({ path }) => path);
  const shared = (key: 'owner' | 'group'): string =>
    entries.every((entry) => entry[key] === first[key]) ? first[key] : '';
  const [mode, setMode] = useState(first.mode);
  const [owner, setOwner] = useState(shared('owner'));
  const [group, setGroup] = useState(shared('group'));
  const [isRecursive, setRecursive] = useState(false);

  function save(): Promise<void> {
    // An owner or group that was left alone is not pressed on what lies below.
    const changed = (key: 'owner' | 'group', text: string): string | undefined =>
      text.trim() === '' || text === shared(key) ? undefined : text.trim();
    return files.setPermissions(
      paths,
      { mode, owner: changed('owner', owner), group: changed('group', group) },
      isRecursive,
    );
  }

  return (
    <FormDialog
      title={`Permissions of ${describePaths(paths)}`}
      submitLabel="Save"
      onSubmit={save}
      onClose={onClose}
    >
      <div className={styles.modes}>
        {CLASSES.map((who, row) => (
          <div key={who} role="group" aria-label={who}>
            <span>{who}</span>
            {RIGHTS.map((right, column) => {
              const bit = 0o400 >> (row * 3 + column);
              return (
                <Checkbox key={right} isSelected={(mode & bit) !== 0} onChange={() => setMode(mode ^ bit)}>
                  {right}
                </Checkbox>
              );
            })}
          </div>
        ))}
        <div>
          <span>Mode</span>
          <code>{mode.toString(8).padStart(3, '0')}</code>
          <code>{permissionText({ kind: first.kind, mode })}</code>
        </div>
      </div>
      <div className={styles.pair}>
        <TextField label="Owner" placeholder="Unchanged" value={owner} onChange={setOwner} />
        <TextField label="Group" placeholder="Unchanged" value={group} onChange={setGroup} />
      </div>
      {entries.some(({ kind }) => kind === 'directory') && (
        <Checkbox isSelected={isRecursive} onChange={setRecursive}>
          Also everything inside
        </Checkbox>
      )}
    </FormDialog>
  );
}
