import { Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { fetchLab } from '../../browser/labs/fetch-lab.ts';
import { listStartedLabs, removeLab, type StartedLab } from '../../browser/labs/library.ts';
import { decodeFile } from '../../engine/values.ts';
import { LAB_FORMAT, type Lab, labFileName } from '../../labs/formats/lab.ts';
import { checkSize, readJson } from '../../labs/formats/versioned-json.ts';
import type { LabSummary } from '../../labs/summary.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button, IconButton } from '../../ui/Button.tsx';
import { FormDialog } from '../../ui/Dialog.tsx';
import { DropZone, type PickedFile } from '../../ui/DropZone.tsx';
import { countOf } from '../../ui/format.ts';
import { notifyFailure } from '../../ui/notifications.ts';
import { offerLab, useOfferedLab } from '../workbench/lab.ts';
import { hrefTo, useNavigation } from '../workbench/navigation.ts';
import { goToLab, labInAddress, linkedLab } from './address.ts';
import styles from './labs.module.css';
import { type LabOffer, StartDialog } from './StartDialog.tsx';

async function listShippedLabs(): Promise<LabSummary[]> {
  return (await fetch('labs/index.json')).json();
}

async function readLab(file: File): Promise<Lab> {
  checkSize(LAB_FORMAT, file.size);
  return readJson(LAB_FORMAT, decodeFile(new Uint8Array(await file.arrayBuffer()), file.name));
}

export function takeLab([picked]: PickedFile[]): void {
  if (picked) offerLab(picked.file);
}

function LabCard({
  lab,
  status,
  children,
}: {
  lab: LabSummary;
  status: string;
  children: ReactNode;
}): ReactNode {
  return (
    <li className={styles.card} aria-label={lab.title}>
      <h4>{lab.title}</h4>
      <p>{lab.blurb}</p>
      <div className={styles.row}>
        <span>{status}</span>
        {children}
      </div>
    </li>
  );
}

export function LabCatalogue(): ReactNode {
  const [started, setStarted] = useState<readonly StartedLab[]>([]);
  const [shipped, setShipped] = useState<readonly LabSummary[]>([]);
  const [offer, setOffer] = useState<LabOffer>();
  const [doomed, setDoomed] = useState<StartedLab>();
  const { file } = useOfferedLab();
  const linked = useNavigation(linkedLab);

  useEffect(() => {
    const complain = (error: unknown): void => notifyFailure('The labs could not be listed', error);
    listStartedLabs().then(setStarted, complain);
    listShippedLabs().then(setShipped, complain);
  }, []);

  async function remove({ edition }: StartedLab): Promise<void> {
    await removeLab(edition);
    setStarted(await listStartedLabs());
  }

  const unstarted = shipped.filter(({ edition }) => !started.some((lab) => lab.edition === edition));
  return (
    <>
      <p className={styles.lead}>
        A lab takes you through a topic in steps, and checks your answers. Each has a workspace of its own.
      </p>
      {started.length > 0 && <h3>Your labs</h3>}
      <ul className={styles.cards}>
        {started.map((lab) => (
          <LabCard key={lab.edition} lab={lab} status={`${lab.passedSteps} of ${lab.checkedSteps} passed`}>
            {lab.edition === labInAddress() ? (
              <Badge tone="note">You are in this lab</Badge>
            ) : (
              <>
                <IconButton icon={Trash2} label="Remove" onPress={() => setDoomed(lab)} />
                <Button onPress={() => goToLab(lab.edition)}>Continue</Button>
              </>
            )}
          </LabCard>
        ))}
      </ul>
      {unstarted.length > 0 && <h3>Learn Hive</h3>}
      <ul className={styles.cards}>
        {unstarted.map((lab) => (
          <LabCard key={lab.edition} lab={lab} status={countOf(lab.checkedSteps, 'step')}>
            <Button
              onPress={() => setOffer({ load: (signal) => fetchLab(`labs/${labFileName(lab)}`, signal) })}
            >
              Open
            </Button>
          </LabCard>
        ))}
      </ul>
      <h3>From your instructor</h3>
      <DropZone label="Drop a lab file (.lab.json) here" onFiles={takeLab} />
      {offer && <StartDialog offer={offer} onClose={() => setOffer(undefined)} />}
      {file && (
        <StartDialog
          offer={{ source: file.name, load: () => readLab(file) }}
          onClose={() => useOfferedLab.setState({ file: undefined })}
        />
      )}
      {linked && (
        <StartDialog
          key={linked}
          offer={{
            source: linked.startsWith('labs/') ? undefined : linked,
            load: (signal) => fetchLab(linked, signal),
          }}
          onClose={() => location.replace(hrefTo('labs'))}
        />
      )}
      {doomed && (
        <FormDialog
          title={`Remove ${doomed.title}?`}
          submitLabel="Remove lab"
          isDanger
          onSubmit={() => remove(doomed)}
          onClose={() => setDoomed(undefined)}
        >
          <p>Its files, tables, worksheets and progress are deleted. This cannot be undone.</p>
        </FormDialog>
      )}
    </>
  );
}
