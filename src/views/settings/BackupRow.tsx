import { Download, Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { FileTrigger } from 'react-aria-components';
import type { BackupSummary } from '../../connection/maintenance.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog, FormDialog } from '../../ui/Dialog.tsx';
import { countOf, formatBytes, formatDateTime } from '../../ui/format.ts';
import { notify, notifyFailure } from '../../ui/notifications.ts';
import { ProgressBar } from '../../ui/Progress.tsx';
import { downloadBackup } from '../workbench/backups.ts';
import { useConnection } from '../workbench/connection.ts';
import { leaveMissingDatabase, requestUndo } from '../workbench/history/undo.ts';
import settings from './settings.module.css';
import styles from './storage.module.css';

const RESTORING = 'Restoring the backup';

interface Restoring {
  readonly fraction?: number;
  readonly stop: () => void;
}

export function BackupRow(): ReactNode {
  const connection = useConnection();
  const [restoring, setRestoring] = useState<Restoring>();
  const [chosen, setChosen] = useState<{ file: File; summary: BackupSummary }>();

  function choose(file: File | undefined): void {
    if (!file) return;
    connection.maintenance.describeBackup(file).then(
      (summary) => setChosen({ file, summary }),
      (error: unknown) => notifyFailure(`${file.name} cannot be restored`, error),
    );
  }

  async function restore(file: File): Promise<void> {
    const stopper = new AbortController();
    const stop = (): void => stopper.abort();
    setRestoring({ stop });
    try {
      const { step } = await connection.maintenance.restore(file, {
        signal: stopper.signal,
        onProgress: ({ done, total }) => setRestoring({ stop, fraction: done / total }),
      });
      await leaveMissingDatabase(connection);
      notify({
        tone: 'success',
        title: `Restored ${file.name}`,
        detail: 'Its settings apply from the next reload.',
        undo: () => void requestUndo(connection, step),
      });
    } catch (error) {
      if (!stopper.signal.aborted) notifyFailure(`${RESTORING} failed`, error);
    }
    setRestoring(undefined);
  }

  return (
    <li>
      <div>
        <p className={settings.name}>Backup</p>
        <p className={settings.description}>
          One zip with your files, tables, worksheets and settings, for any browser or the skep command.
        </p>
      </div>
      <div className={styles.actions}>
        <Button icon={Download} onPress={() => void downloadBackup(connection)}>
          Back Up
        </Button>
        <FileTrigger acceptedFileTypes={['.zip']} onSelect={(files) => choose(files?.[0])}>
          <Button icon={Upload}>Restore</Button>
        </FileTrigger>
      </div>
      {chosen && (
        <FormDialog
          title={`Restore ${chosen.file.name}`}
          submitLabel="Restore"
          isDanger
          onSubmit={() => void restore(chosen.file)}
          onClose={() => setChosen(undefined)}
        >
          <Contents {...chosen.summary} />
          <p>It replaces all files and tables that are here now. Your worksheets and saved queries stay.</p>
        </FormDialog>
      )}
      {restoring && (
        <Dialog
          title={RESTORING}
          onClose={restoring.stop}
          actions={<Button onPress={restoring.stop}>Stop</Button>}
        >
          <ProgressBar label={RESTORING} fraction={restoring.fraction} />
        </Dialog>
      )}
    </li>
  );
}

function Contents({ created, files, bytes, tables, scripts }: BackupSummary): ReactNode {
  return (
    <p>
      This backup of {formatDateTime(created)} holds {countOf(files, 'file')} ({formatBytes(bytes)}),{' '}
      {countOf(tables, 'table')} and {countOf(scripts, 'script')}.
    </p>
  );
}
