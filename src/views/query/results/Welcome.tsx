import { ArrowRight, FolderUp, GraduationCap, type LucideIcon, Play, Table2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from 'react-aria-components';
import type { LocalConnection } from '../../../connection/connection.ts';
import { SAMPLES, type Sample } from '../../../samples/samples.ts';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { notifyFailure } from '../../../ui/notifications.ts';
import { Spinner } from '../../../ui/Progress.tsx';
import { useConnection } from '../../workbench/connection.ts';
import { FIRST_LAB } from '../../workbench/lab.ts';
import { navigate } from '../../workbench/navigation.ts';
import { openInWorksheet } from '../../workbench/worksheet-requests.ts';
import styles from './Welcome.module.css';

/** Files that are already there stay as they are: the user may have edited them. */
async function openSample({ files }: LocalConnection, sample: Sample): Promise<void> {
  const existing = await files.existing(sample.files.map(({ path }) => path));
  const missing = sample.files.filter(({ path }) => !existing.some((file) => file.path === path));
  await files.upload(
    missing.map(({ path, generate }) => ({ path, data: new Blob(generate()) })),
    'refuse',
  );
  openInWorksheet({ title: sample.title, text: sample.script, run: true });
}

/** What stands in for results until a worksheet has run. */
export function Welcome(): ReactNode {
  const connection = useConnection();
  const [opening, setOpening] = useState<Sample>();

  async function open(sample: Sample): Promise<void> {
    if (opening) return;
    setOpening(sample);
    await openSample(connection, sample).catch((error) => notifyFailure('The sample was not loaded', error));
    setOpening(undefined);
  }

  if (connection.share) {
    return (
      <EmptyState icon={Play} title="Nothing has run">
        Read the script, then press Execute.
      </EmptyState>
    );
  }
  return (
    <div className={styles.welcome}>
      <h2>Hive, in this tab</h2>
      <p>Write HiveQL above and press Execute, or start from a sample. Your data stays in this browser.</p>
      <div className={styles.cards}>
        <Card
          icon={GraduationCap}
          title="New to Hive?"
          description="Learn it in a lab of ten minutes, which checks each step."
          onPress={() => location.assign(FIRST_LAB)}
        />
        {SAMPLES.map((sample) => (
          <Card
            key={sample.title}
            {...sample}
            icon={Table2}
            isPending={opening === sample}
            onPress={() => open(sample)}
          />
        ))}
        <Card
          icon={FolderUp}
          title="Your own files"
          description="Drop a CSV on this page, or upload it in Files View."
          onPress={() => navigate('files')}
        />
      </div>
      <p className={styles.missing}>
        Missing earlier work? It may be in another browser, or this one has cleared it, as Safari may after a
        week without a visit. SETTINGS restores a backup.
      </p>
    </div>
  );
}

interface CardProps {
  readonly icon: LucideIcon;
  readonly title: string;
  readonly description: string;
  readonly isPending?: boolean;
  readonly onPress: () => void;
}

function Card({ icon: Icon, title, description, isPending, onPress }: CardProps): ReactNode {
  return (
    <Button className={styles.card} onPress={onPress}>
      <Icon className={styles.icon} />
      <strong>{title}</strong>
      {isPending ? <Spinner label="Loading" /> : <ArrowRight className={styles.arrow} />}
      <span className={styles.description}>{description}</span>
    </Button>
  );
}
