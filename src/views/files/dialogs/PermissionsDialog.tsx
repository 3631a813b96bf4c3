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
const ALL_BITS = 0o777;
const RIGHTS = ['Read', 'Write', 'Execute'];

export function PermissionsDialog({ entries, onClose }: SelectionDialogProps): ReactNode {
  const { files } = useConnection();
  const first = entries[0]!;
  const paths = entries.map(({ path }) => path);
  const shared = (key: 'owner' | 'group'): string =>
    entries.every((entry) => entry[key] === first[key]) ? first[key] : '';
  // A bit that is in neither set differs between the files, and each keeps its own.
  const common = {
    grant: entries.reduce((bits, { mode }) => bits & mode, ALL_BITS),
    revoke: entries.reduce((bits, { mode }) => bits & ~mode, ALL_BITS),
  };
  const [chosen, setChosen] = useState<typeof common>();
  const { grant, revoke } = chosen ?? common;
  const toggle = (bit: number): void =>
    setChosen(
      grant & bit
        ? { grant: grant ^ bit, revoke: revoke | bit }
        : { grant: grant | bit, revoke: revoke & ~bit },
    );
  const mode = grant | (first.mode & ~ALL_BITS);
  const [owner, setOwner] = useState(shared('owner'));
  const [group, setGroup] = useState(shared('group'));
  const [isRecursive, setRecursive] = useState(false);

  function save(): Promise<void> {
    // An owner or group that was left alone is not pressed on what lies below.
    const changed = (key: 'owner' | 'group', text: string): string | undefined =>
      text.trim() === '' || text === shared(key) ? undefined : text.trim();
    const owners = { owner: changed('owner', owner), group: changed('group', group) };
    const isOnlyOwners = !chosen && (owners.owner ?? owners.group) !== undefined;
    return files.setPermissions(paths, isOnlyOwners ? owners : { ...owners, grant, revoke }, isRecursive);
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
                <Checkbox
                  key={right}
                  isSelected={(grant & bit) !== 0}
                  isIndeterminate={((grant | revoke) & bit) === 0}
                  onChange={() => toggle(bit)}
                >
                  {right}
                </Checkbox>
              );
            })}
          </div>
        ))}
        <div>
          <span>Mode</span>
          {(grant | revoke) === ALL_BITS ? (
            <>
              <code>{mode.toString(8).padStart(3, '0')}</code>
              <code>{permissionText({ kind: first.kind, mode })}</code>
            </>
          ) : (
            <span>Mixed</span>
          )}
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
