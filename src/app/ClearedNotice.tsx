import { type ReactNode, useState } from 'react';
import { forgetClearing, wasCleared } from '../browser/clearing.ts';
import { Button } from '../ui/Button.tsx';
import { Callout } from '../ui/Callout.tsx';
import { navigate } from '../views/workbench/navigation.ts';
import styles from './Shell.module.css';

/** Tells a returning user why the workspace is empty. */
export function ClearedNotice(): ReactNode {
  const [isShown, setShown] = useState(wasCleared);
  if (!isShown) return null;

  function dismiss(): void {
    forgetClearing();
    setShown(false);
  }

  const actions = (
    <>
      <Button size="small" onPress={() => navigate('settings')}>
        Go to SETTINGS
      </Button>
      <Button size="small" variant="quiet" onPress={dismiss}>
        Dismiss
      </Button>
    </>
  );
  return (
    <div className={styles.banner}>
      <Callout tone="note" actions={actions}>
        Skep’s storage in this browser has been cleared, so your earlier files, tables and worksheets are
        gone. If you have a backup, restore it in SETTINGS.
      </Callout>
    </div>
  );
}
