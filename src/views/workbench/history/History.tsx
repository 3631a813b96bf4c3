import { History as HistoryIcon, Undo2 } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { IconButton } from '../../../ui/Button.tsx';
import { Dialog, FormDialog } from '../../../ui/Dialog.tsx';
import { countOf, formatTime } from '../../../ui/format.ts';
import { useCommands } from '../commands.ts';
import { useConnection } from '../connection.ts';
import { LocalOnly } from '../LocalOnly.tsx';
import { oneLine } from '../one-line.ts';
import { HistoryPanel } from './HistoryPanel.tsx';
import styles from './history.module.css';
import { requestUndo, undoSteps, useUndoQuestion } from './undo.ts';

/** The button that opens the history, with the commands and the dialog that belong to it. */
export function History(): ReactNode {
  const connection = useConnection();
  const [isOpen, setOpen] = useState(false);
  useCommands(
    useMemo(
      () => [
        {
          name: 'history.undo',
          label: 'Undo the last statement or file action',
          icon: Undo2,
          perform: () => (connection.cluster ? setOpen(true) : requestUndo(connection)),
        },
        {
          name: 'history.show',
          label: 'History and checkpoints',
          icon: HistoryIcon,
          perform: () => setOpen(true),
        },
      ],
      [connection],
    ),
  );
  return (
    <>
      <IconButton icon={HistoryIcon} label="History" onPress={() => setOpen(true)} />
      {isOpen && (
        <Dialog title="History" size="medium" onClose={() => setOpen(false)}>
          <LocalOnly what="Undo">
            <HistoryPanel />
          </LocalOnly>
        </Dialog>
      )}
      <UndoDialog />
    </>
  );
}

function UndoDialog(): ReactNode {
  const connection = useConnection();
  const { steps } = useUndoQuestion();
  if (!steps) return null;
  return (
    <FormDialog
      title={`Undo ${countOf(steps.length, 'step')}`}
      submitLabel="Undo"
      onSubmit={() => undoSteps(connection, steps)}
      onClose={() => useUndoQuestion.setState({ steps: undefined })}
    >
      <p>What was done later, in any tab, is taken back too. Worksheets stay as they are.</p>
      <ul className={styles.list} tabIndex={0} aria-label="Steps to undo">
        {steps.map(({ id, label, time }) => (
          <li key={id}>
            <code>{oneLine(label)}</code>
            <time>{formatTime(time)}</time>
          </li>
        ))}
      </ul>
    </FormDialog>
  );
}
