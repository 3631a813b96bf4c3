import { Download, Upload } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { FileTrigger } from 'react-aria-components';
import type { BackedUpLab, BackupSummary } from '../../connection/maintenance.ts';
import { Button } from '../../ui/Button.tsx';
import { Checkbox } from '../../ui/Checkbox.tsx';
import { Dialog, FormDialog } from '../../ui/Dialog.tsx';
import { countOf, formatBytes, formatDateTime } from '../../ui/format.ts';
import { notify, notifyFailure } from '../../ui/notifications.ts';
import { ProgressBar } from '../../ui/Progress.tsx';
import { downloadBackup, takeOfferedBackups } from '../workbench/backups.ts';
import { useConnection } from '../workbench/connection.ts';
import { leaveMissingDatabase, requestUndo } from '../workbench/history/undo.ts';
import settings from './settings.module.css';
import styles from './storage.module.css';

const RESTORING = 'Restoring the backup';

interface Restoring {
  readonly fraction?: number;
  readonly stop: () => void;
}

interface Chosen {
  readonly file: File;
  readonly summary: BackupSummary;
  /** Those of the backup's labs that have been started here too. */
  readonly begun: readonly BackedUpLab[];
}

export function BackupRow(): ReactNode {
  const connection = useConnection();
  const [restoring, setRestoring] = useState<Restoring>();
  const [chosen, setChosen] = useState<Chosen>();
  const [replacesLabs, setReplacesLabs] = useState(false);

  async function choose(file: File | undefined): Promise<void> {
    if (!file) return;
    try {
      const summary = await connection.maintenance.describeBackup(file);
      if (connection.labEdition !== undefined && summary.labs.length > 0)
        throw new Error('It holds your own workspace and your labs. Leave this lab, and restore it there.');
      if (connection.share)
        throw new Error('This is a shared workspace. Leave it, and restore the backup in your own.');
      const { labsBegun } = await import('../../browser/whole-backup.ts');
      setReplacesLabs(false);
      setChosen({ file, summary, begun: await labsBegun(summary.labs) });
    } catch (error) {
      notifyFailure(`${file.name} cannot be restored`, error);
    }
  }

  const onOffered = useEffectEvent((file: File) => void choose(file));
  useEffect(() => takeOfferedBackups((file) => onOffered(file)), []);

  async function restore({ file, summary, begun }: Chosen): Promise<void> {
    const stopper = new AbortController();
    const stop = (): void => stopper.abort();
    setRestoring({ stop });
    try {
      const { step } = await connection.maintenance.restore(file, {
        signal: stopper.signal,
        onProgress: ({ done, total }) => setRestoring({ stop, fraction: done / total }),
      });
      await leaveMissingDatabase(connection);
      const { restoreLabOf } = await import('../../browser/whole-backup.ts');
      for (const lab of summary.labs.filter((each) => replacesLabs || !begun.includes(each))) {
        await restoreLabOf(connection, file, lab.edition).catch((error: unknown) =>
          notifyFailure(`The lab ${lab.title} could not be restored`, error),
        );
      }
      notify({
        tone: 'success',
        title: `Restored ${file.name}`,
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
          One zip with your files, tables, worksheets, settings, checkpoints and labs, for any browser or the
          skep command.
        </p>
      </div>
      <div className={styles.actions}>
        <Button icon={Download} onPress={() => void downloadBackup(connection)}>
          Back Up
        </Button>
        <FileTrigger acceptedFileTypes={['.zip']} onSelect={(files) => void choose(files?.[0])}>
          <Button icon={Upload}>Restore</Button>
        </FileTrigger>
      </div>
      {chosen && (
        <FormDialog
          title={`Restore ${chosen.file.name}`}
          submitLabel="Restore"
          isDanger
          onSubmit={() => void restore(chosen)}
          onClose={() => setChosen(undefined)}
        >
          <Contents {...chosen.summary} />
          <p>
            It replaces all files, tables and settings that are here now. Your worksheets, saved queries and
            checkpoints stay.
          </p>
          {chosen.begun.length > 0 && (
            <Checkbox isSelected={replacesLabs} onChange={setReplacesLabs}>
              Also replace my work in {chosen.begun.map(({ title }) => title).join(', ')}. This cannot be
              undone.
            </Checkbox>
          )}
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

function Contents({ created, files, bytes, tables, scripts, checkpoints, labs }: BackupSummary): ReactNode {
  return (
    <p>
      This backup of {formatDateTime(created)} holds {countOf(files, 'file')} ({formatBytes(bytes)}),{' '}
      {countOf(tables, 'table')}, {countOf(scripts, 'script')}, {countOf(checkpoints, 'checkpoint')} and{' '}
      {countOf(labs.length, 'lab')}.
    </p>
  );
}
