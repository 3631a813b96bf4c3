import { type FocusEvent, type ReactNode, useState } from 'react';
import { resolvePath } from '../../../engine/file-system.ts';
import { FormDialog } from '../../../ui/Dialog.tsx';
import { TextField } from '../../../ui/TextField.tsx';
import { navigate } from '../../workbench/navigation.ts';

interface NameDialogProps {
  readonly title: string;
  readonly submitLabel: string;
  readonly initial?: string;
  readonly onSubmit: (name: string) => Promise<void>;
  readonly onClose: () => void;
  readonly children?: ReactNode;
}

/** Nothing for a good name. */
export function nameProblem(name: string): string | undefined {
  if (name.includes('/')) return 'A name cannot contain a slash.';
  return /^\s*\.\.?\s*$/.test(name) ? 'A name cannot be . or ..' : undefined;
}

/** Selects the name without its extension, as file managers do. */
function selectStem({ target }: FocusEvent<HTMLInputElement>): void {
  const dot = target.value.lastIndexOf('.');
  target.setSelectionRange(0, dot > 0 ? dot : target.value.length);
}

export function NameDialog({ initial = '', onSubmit, children, ...dialog }: NameDialogProps): ReactNode {
  const [name, setName] = useState(initial);
  return (
    <FormDialog {...dialog} isSubmitDisabled={name.trim() === ''} onSubmit={() => onSubmit(name.trim())}>
      <TextField
        label="Name"
        isCode
        autoFocus
        value={name}
        onChange={setName}
        onFocus={selectStem}
        validate={nameProblem}
      />
      {children}
    </FormDialog>
  );
}

export function PathDialog({
  path,
  onClose,
}: {
  readonly path: string;
  readonly onClose: () => void;
}): ReactNode {
  const [text, setText] = useState(path);
  const go = (): void => navigate('files', resolvePath(text.trim(), path));
  return (
    <FormDialog
      title="Go to a path"
      submitLabel="Go"
      isSubmitDisabled={text.trim() === ''}
      onSubmit={go}
      onClose={onClose}
    >
      <TextField
        label="Path"
        description="Such as /user/hive/warehouse, or file:///tmp on the local disk."
        isCode
        autoFocus
        value={text}
        onChange={setText}
        onFocus={({ target }) => target.select()}
      />
    </FormDialog>
  );
}
