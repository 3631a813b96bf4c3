import { type ReactNode, useEffect, useState } from 'react';
import type { ConnectionStatus } from '../connection/connection.ts';
import { Button } from '../ui/Button.tsx';
import { Callout } from '../ui/Callout.tsx';
import { useConnection } from '../views/workbench/connection.ts';
import { navigate } from '../views/workbench/navigation.ts';
import styles from './Shell.module.css';

interface Trouble {
  readonly message: string;
  readonly remedy?: { readonly label: string; readonly perform: () => void };
}

const RELOAD = { label: 'Reload', perform: (): void => location.reload() };

const TROUBLES: Record<Exclude<ConnectionStatus, 'ready'>, Trouble> = {
  'disk-full': {
    message:
      'The browser has no more room for Skep. Delete files permanently or empty the trash, then try again.',
    remedy: { label: 'Show What Uses the Space', perform: () => navigate('settings') },
  },
  outdated: {
    message: 'A newer Skep is open in another tab. Reload this one to go on saving.',
    remedy: RELOAD,
  },
  restarting: { message: 'The engine is restarting. Your files and tables are safe.' },
  closed: {
    message:
      'The browser has closed Skep’s storage, as it does when the site’s data is cleared. This tab can save nothing more: copy any text that you need, then reload.',
    remedy: RELOAD,
  },
  unavailable: {
    message: 'Skep cannot open its engine or this browser’s storage. Check that the site may store data.',
    remedy: RELOAD,
  },
};

export function StatusBanner(): ReactNode {
  const connection = useConnection();
  const [status, setStatus] = useState<ConnectionStatus>('ready');
  useEffect(
    () => connection.subscribe((event) => event.kind === 'status' && setStatus(event.status)),
    [connection],
  );
  if (status === 'ready') return null;
  const { message, remedy } = TROUBLES[status];
  return (
    <div className={styles.banner}>
      <Callout
        tone={remedy ? 'error' : 'note'}
        actions={
          remedy && (
            <Button size="small" onPress={remedy.perform}>
              {remedy.label}
            </Button>
          )
        }
      >
        {message}
      </Callout>
    </div>
  );
}
