import { type ReactNode, useEffect, useState } from 'react';
import { Button } from '../ui/Button.tsx';
import { Callout } from '../ui/Callout.tsx';
import { notifyFailure } from '../ui/notifications.ts';
import { downloadBackup, needsBackup, postponeReminder } from '../views/workbench/backups.ts';
import { useConnection } from '../views/workbench/connection.ts';
import styles from './Shell.module.css';

const CHECK_MILLISECONDS = 60_000;

/** For users whose work is only in storage that the browser may clear. */
export function BackupReminder(): ReactNode {
  const connection = useConnection();
  const [isDue, setDue] = useState(false);

  useEffect(() => {
    // The status banner tells of storage that fails.
    const check = (): void => void needsBackup(connection).then(setDue, () => {});
    check();
    const timer = setInterval(check, CHECK_MILLISECONDS);
    return () => clearInterval(timer);
  }, [connection]);

  /** If it fails, the next check brings the reminder back. */
  function backUp(): void {
    setDue(false);
    void downloadBackup(connection);
  }

  function postpone(): void {
    setDue(false);
    postponeReminder(connection, 'later').catch((error) =>
      notifyFailure('The reminder will come again', error),
    );
  }

  if (!isDue) return null;
  const actions = (
    <>
      <Button size="small" onPress={backUp}>
        Back Up Now
      </Button>
      <Button size="small" variant="quiet" onPress={postpone}>
        Later
      </Button>
    </>
  );
  return (
    <div className={styles.banner}>
      <Callout tone="note" actions={actions}>
        Your work is only in this browser, which may clear it when space runs short. A backup is one zip file.
      </Callout>
    </div>
  );
}
