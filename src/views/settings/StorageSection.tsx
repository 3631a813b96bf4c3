import { type ReactNode, useState } from 'react';
import { askForPersistence, estimateStorage, isPersistent } from '../../browser/persistence.ts';
import type { LocalConnection } from '../../connection/connection.ts';
import type { Usage } from '../../connection/maintenance.ts';
import { LOCAL_ROOT, parentOf, trashDirectory } from '../../engine/file-system.ts';
import { Button } from '../../ui/Button.tsx';
import { FormDialog } from '../../ui/Dialog.tsx';
import { formatBytes } from '../../ui/format.ts';
import { notify } from '../../ui/notifications.ts';
import { useConnection } from '../workbench/connection.ts';
import { hrefTo } from '../workbench/navigation.ts';
import { useSession } from '../workbench/session.ts';
import { useLive } from '../workbench/use-live.ts';
import { BackupRow } from './BackupRow.tsx';
import settings from './settings.module.css';
import styles from './storage.module.css';

/** The browser's own figures, which a plain-http page is not given. */
async function readStorage({ maintenance }: LocalConnection): Promise<{
  usage: Usage;
  estimate?: StorageEstimate;
  persistent: boolean;
}> {
  const estimate = await estimateStorage();
  return { usage: await maintenance.usage(), estimate, persistent: await isPersistent() };
}

export function StorageSection(): ReactNode {
  const { value } = useLive(readStorage, 'history');
  return (
    <section>
      <h2>Storage and backup</h2>
      <ul className={`${settings.rows} ${styles.rows}`}>
        <BackupRow />
        {value && <PersistenceRow persistent={value.persistent} />}
        {value && <UsageRow usage={value.usage} estimate={value.estimate} />}
      </ul>
    </section>
  );
}

function PersistenceRow({ persistent }: { readonly persistent: boolean }): ReactNode {
  const [isGranted, setGranted] = useState(false);
  const isKept = persistent || isGranted;

  async function ask(): Promise<void> {
    if (await askForPersistence()) return setGranted(true);
    const detail = 'Browsers grant it to sites that you bookmark, install or often visit.';
    notify({ tone: 'note', title: 'The browser did not grant persistent storage', detail });
  }

  return (
    <li>
      <div>
        <p className={settings.name}>Persistent storage is {isKept ? 'on' : 'off'}</p>
        <p className={settings.description}>
          {isKept
            ? 'The browser keeps your work until you clear the site’s data.'
            : 'The browser may clear your work when space runs short, so keep a backup.'}
        </p>
      </div>
      {!isKept && isSecureContext && <Button onPress={() => void ask()}>Ask the Browser</Button>}
    </li>
  );
}

function UsageRow({
  usage,
  estimate,
}: {
  readonly usage: Usage;
  readonly estimate?: StorageEstimate;
}): ReactNode {
  const { history } = useConnection();
  const { user } = useSession();
  const [isClearing, setClearing] = useState(false);
  const parts = [
    { name: 'Files and tables', size: usage.hdfs, folder: '/' },
    { name: 'Trash', size: usage.trash, folder: trashDirectory(user) },
    { name: 'Local disk', size: usage.localDisk, folder: LOCAL_ROOT },
    { name: 'Checkpoints', size: usage.checkpoints },
    { name: 'Undo history', size: usage.history },
  ];
  const largest = usage.largestFiles.map(({ path, size }) => ({ name: path, size, folder: parentOf(path) }));
  return (
    <li>
      <div>
        <p className={settings.name}>Space in use</p>
        {estimate?.quota !== undefined && (
          <p className={settings.description}>
            The browser counts {formatBytes(estimate.usage ?? 0)} of the {formatBytes(estimate.quota)} that it
            allows.
          </p>
        )}
      </div>
      <Button onPress={() => setClearing(true)}>Clear Undo History</Button>
      <div className={styles.sizes}>
        <Sizes title="By kind" parts={parts} />
        {largest.length > 0 && <Sizes title="Largest files" parts={largest} />}
      </div>
      {isClearing && (
        <FormDialog
          title="Clear the undo history"
          submitLabel="Clear"
          isDanger
          onSubmit={() => history.clear()}
          onClose={() => setClearing(false)}
        >
          <p>What you have done so far can then no longer be undone. Checkpoints stay.</p>
        </FormDialog>
      )}
    </li>
  );
}

interface SizesProps {
  readonly title: string;
  readonly parts: readonly { readonly name: string; readonly size: number; readonly folder?: string }[];
}

function Sizes({ title, parts }: SizesProps): ReactNode {
  return (
    <table>
      <caption className={settings.description}>{title}</caption>
      <tbody>
        {parts.map(({ name, size, folder }) => (
          <tr key={name}>
            <th scope="row">{folder && size > 0 ? <a href={hrefTo('files', folder)}>{name}</a> : name}</th>
            <td>{formatBytes(size)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
