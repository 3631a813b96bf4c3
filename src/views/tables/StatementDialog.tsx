import type { ReactNode } from 'react';
import { FormDialog } from '../../ui/Dialog.tsx';
import { useConnection } from '../workbench/connection.ts';
import { runStatements } from './run-statements.ts';
import { scriptOf, StatementPreview } from './StatementPreview.tsx';

export interface Closable {
  readonly onClose: () => void;
}

interface StatementDialogProps extends Closable {
  readonly title: string;
  readonly submitLabel: string;
  readonly isDanger?: boolean;
  /** Throws while the form is not complete. */
  readonly write: () => string | readonly string[];
  readonly onDone?: () => void;
  readonly children: ReactNode;
}

/** A small form that shows the HiveQL it will run. */
export function StatementDialog({ write, onDone, children, ...dialog }: StatementDialogProps): ReactNode {
  const connection = useConnection();
  const script = scriptOf(write);
  async function submit(): Promise<void> {
    await runStatements(connection, script.statements ?? []);
    onDone?.();
  }
  return (
    <FormDialog {...dialog} size="medium" isSubmitDisabled={!script.statements} onSubmit={submit}>
      {children}
      <StatementPreview script={script} />
    </FormDialog>
  );
}
