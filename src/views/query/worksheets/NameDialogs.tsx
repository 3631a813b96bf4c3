import { type ReactNode, useState } from 'react';
import { Shelf } from '../../../connection/shelf.ts';
import { FormDialog } from '../../../ui/Dialog.tsx';
import { notify } from '../../../ui/notifications.ts';
import { TextField } from '../../../ui/TextField.tsx';
import { useConnection } from '../../workbench/connection.ts';
import { SAVED_QUERIES_SHELF, type SavedQuery } from '../../workbench/saved-queries.ts';
import { useSession } from '../../workbench/session.ts';
import { useShelf } from '../../workbench/use-live.ts';
import type { Worksheet } from './worksheets.ts';
import { scopeOf } from './worksheets-of.ts';

interface Props {
  readonly worksheet: Worksheet;
  readonly onRename: (title: string) => void;
  readonly onClose: () => void;
}

function NameField(props: {
  value: string;
  onChange: (name: string) => void;
  description?: string;
}): ReactNode {
  return (
    <TextField
      {...props}
      label="Name"
      autoFocus
      onFocus={({ target }) => (target as HTMLInputElement).select()}
    />
  );
}

export function RenameDialog({ worksheet, ...props }: Props): ReactNode {
  return <TitleDialog {...props} heading="Rename worksheet" title={worksheet.title} />;
}

export function TitleDialog({
  heading,
  title,
  onRename,
  onClose,
}: Omit<Props, 'worksheet'> & { readonly heading: string; readonly title: string }): ReactNode {
  const [name, setName] = useState(title);
  return (
    <FormDialog
      title={heading}
      submitLabel="Rename"
      isSubmitDisabled={name.trim() === ''}
      onSubmit={() => onRename(name.trim())}
      onClose={onClose}
    >
      <NameField value={name} onChange={setName} />
    </FormDialog>
  );
}

export function SaveAsDialog({ worksheet, onRename, onClose }: Props): ReactNode {
  const connection = useConnection();
  const { user } = useSession();
  const [typed, setTyped] = useState(worksheet.title);
  const name = typed.trim();
  const existing = useShelf<SavedQuery>(SAVED_QUERIES_SHELF).value?.find(({ id }) => id === name);

  async function save(): Promise<void> {
    const query = {
      text: worksheet.text,
      ...scopeOf(connection, worksheet),
      owner: user,
      savedAt: Date.now(),
    };
    const { saved } = await new Shelf<SavedQuery>(connection, SAVED_QUERIES_SHELF).save(
      name,
      query,
      existing?.version,
    );
    if (!saved) throw new Error('Another tab has just saved a query under this name.');
    onRename(name);
    notify({ tone: 'success', title: `Saved “${name}”`, detail: 'It is in SAVED QUERIES.' });
  }

  return (
    <FormDialog
      title="Save As"
      submitLabel={existing ? 'Replace' : 'Save'}
      isSubmitDisabled={name === ''}
      onSubmit={save}
      onClose={onClose}
    >
      <NameField
        value={typed}
        onChange={setTyped}
        description={
          existing ? 'A saved query already has this name.' : 'The query will be in SAVED QUERIES.'
        }
      />
    </FormDialog>
  );
}
