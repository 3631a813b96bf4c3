import { Download, Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { FileTrigger } from 'react-aria-components';
import type { Watch } from '../../connection/connection.ts';
import type { ByteProgress } from '../../connection/files.ts';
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

interface Job {
  readonly title: string;
  readonly fraction?: number;
  readonly stop: () => void;
}

export function BackupRow(): ReactNode {
  const connection = useConnection();
  const [job, setJob] = useState<Job>();
  const [chosen, setChosen] = useState<{ file: File; summary: BackupSummary }>();

  async function perform(title: string, work: (watch: Watch<ByteProgress>) => Promise<void>): Promise<void> {
    const stopper = new AbortController();
    const stop = (): void => stopper.abort();
    setJob({ title, stop });
    await work({
      signal: stopper.signal,
      onProgress: ({ done, total }) => setJob({ title, stop, fraction: done / total }),
    }).catch((error) => stopper.signal.aborted || notifyFailure(`${title} failed`, error));
    setJob(undefined);
  }

  function choose(file: File | undefined): void {
    if (!file) return;
    connection.maintenance.describeBackup(file).then(
      (summary) => setChosen({ file, summary }),
      (error: unknown) => notifyFailure(`${file.name} cannot be restored`, error),
    );
  }

  const restore = (file: File): Promise<void> =>
    perform('Restoring the backup', async (watch) => {
      const { step } = await connection.maintenance.restore(file, watch);
      await leaveMissingDatabase(connection);
      const detail = 'Its settings apply from the next reload.';
      notify({
        tone: 'success',
        title: `Restored ${file.name}`,
        detail,
        undo: () => void requestUndo(connection, step),
      });
    });

  return (
    <li>
      <div>
        <p className={settings.name}>Backup</p>
        <p className={settings.description}>
          One zip with your files, tables, worksheets and settings, for any browser or the skep command.
        </p>
      </div>
      <div className={styles.actions}>
        <Button
          icon={Download}
          onPress={() => void perform('Backing up', (watch) => downloadBackup(connection, watch))}
        >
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
      {job && (
        <Dialog title={job.title} onClose={job.stop} actions={<Button onPress={job.stop}>Stop</Button>}>
          <ProgressBar label={job.title} fraction={job.fraction} />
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
