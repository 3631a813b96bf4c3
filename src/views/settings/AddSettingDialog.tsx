import { type ReactNode, useState } from 'react';
import { findSetting } from '../../engine/catalog.ts';
import { FormDialog } from '../../ui/Dialog.tsx';
import { TextField } from '../../ui/TextField.tsx';
import { useConnection } from '../workbench/connection.ts';
import { saveSetting } from './save-setting.ts';

export function AddSettingDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const connection = useConnection();
  const [key, setKey] = useState('');
  const [value, setValue] = useState('');
  return (
    <FormDialog
      title="Add a setting"
      submitLabel="Add"
      onSubmit={() => saveSetting(connection, findSetting(key.trim())?.key ?? key.trim(), value.trim())}
      onClose={onClose}
    >
      <TextField
        label="Key"
        description="A setting, or a variable such as hivevar:year."
        isCode
        isRequired
        autoFocus
        validate={(typed) =>
          /^[\w.:-]*$/.test(typed.trim()) ? null : 'A key has only letters, digits and . : _ -'
        }
        value={key}
        onChange={setKey}
      />
      <TextField label="Value" isCode isRequired value={value} onChange={setValue} />
    </FormDialog>
  );
}
