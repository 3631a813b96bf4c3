import { Trash2 } from 'lucide-react';
import { type FormEvent, type ReactNode, useState } from 'react';
import type { CheckpointSummary, StepSummary } from '../../../connection/history.ts';
import { Button, IconButton } from '../../../ui/Button.tsx';
import { FormDialog } from '../../../ui/Dialog.tsx';
import { formatDateTime, formatTime } from '../../../ui/format.ts';
import { notify, notifyFailure } from '../../../ui/notifications.ts';
import { OneShotButton } from '../../../ui/OneShotButton.tsx';
import { TextField } from '../../../ui/TextField.tsx';
import { useConnection } from '../connection.ts';
import { oneLine } from '../one-line.ts';
import styles from './history.module.css';
import { leaveMissingDatabase, redoSteps, requestUndo, useTimeline } from './undo.ts';

export function HistoryPanel(): ReactNode {
  const timeline = useTimeline();
  return (
    <div className={styles.panel}>
      {timeline && <Steps steps={timeline.steps} />}
      <h3>Checkpoints</h3>
      <ul className={styles.list} aria-label="Checkpoints">
        {timeline?.checkpoints.toReversed().map((checkpoint) => (
          <CheckpointRow key={checkpoint.name} {...checkpoint} />
        ))}
      </ul>
      <NewCheckpoint />
    </div>
  );
}

function Steps({ steps }: { readonly steps: readonly StepSummary[] }): ReactNode {
  const connection = useConnection();
  if (steps.length === 0)
    return (
      <p className={styles.advice}>Statements and file actions that change something can be undone here.</p>
    );
  const reverse = ({ id, undone }: StepSummary, index: number): Promise<void> =>
    undone
      ? redoSteps(
          connection,
          steps.slice(0, index + 1).filter((step) => step.undone),
        )
      : requestUndo(connection, id);
  return (
    <ul className={styles.list} aria-label="Steps">
      {steps
        .map((step, index) => (
          <li key={step.id} data-undone={step.undone || undefined}>
            <code title={step.label}>{oneLine(step.label)}</code>
            <time title={formatDateTime(step.time)}>{formatTime(step.time)}</time>
            <OneShotButton size="small" onPress={() => void reverse(step, index)}>
              {step.undone ? 'Redo' : 'Undo'}
            </OneShotButton>
          </li>
        ))
        .reverse()}
    </ul>
  );
}

function CheckpointRow({ name, time }: CheckpointSummary): ReactNode {
  const connection = useConnection();
  const [question, setQuestion] = useState<'restore' | 'delete'>();
  const onClose = (): void => setQuestion(undefined);

  async function restore(): Promise<void> {
    const step = await connection.history.restoreCheckpoint(name);
    await leaveMissingDatabase(connection);
    notify({
      tone: 'success',
      title: `Went back to ${name}`,
      undo: () => void requestUndo(connection, step),
    });
  }

  return (
    <li>
      <span>{name}</span>
      <time>{formatDateTime(time)}</time>
      <Button size="small" onPress={() => setQuestion('restore')}>
        Go Back
      </Button>
      <IconButton size="small" icon={Trash2} label={`Delete ${name}`} onPress={() => setQuestion('delete')} />
      {question === 'restore' && (
        <FormDialog title={`Go back to ${name}`} submitLabel="Go Back" onSubmit={restore} onClose={onClose}>
          <p>
            All files and tables become as they were at {formatDateTime(time)}. Worksheets stay as they are.
          </p>
        </FormDialog>
      )}
      {question === 'delete' && (
        <FormDialog
          title={`Delete ${name}`}
          submitLabel="Delete"
          isDanger
          onSubmit={() => connection.history.deleteCheckpoint(name)}
          onClose={onClose}
        >
          <p>You can no longer go back to it. The present files and tables do not change.</p>
        </FormDialog>
      )}
    </li>
  );
}

function NewCheckpoint(): ReactNode {
  const { history } = useConnection();
  const [name, setName] = useState('');

  function save(event: FormEvent): void {
    event.preventDefault();
    history.createCheckpoint(name.trim()).then(
      () => setName(''),
      (error: unknown) => notifyFailure('The checkpoint was not saved', error),
    );
  }

  return (
    <form className={styles.form} onSubmit={save}>
      <TextField
        aria-label="Checkpoint name"
        placeholder="Name the present files and tables"
        value={name}
        onChange={setName}
      />
      <Button type="submit" isDisabled={name.trim() === ''}>
        Save Checkpoint
      </Button>
    </form>
  );
}
