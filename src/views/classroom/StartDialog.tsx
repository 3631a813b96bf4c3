import { type ReactNode, useEffect, useRef, useState } from 'react';
import { startLab } from '../../browser/labs/library.ts';
import type { Lab } from '../../labs/formats/lab.ts';
import { summaryOf } from '../../labs/summary.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { countOf, messageOf } from '../../ui/format.ts';
import { ProgressBar } from '../../ui/Progress.tsx';
import { goToLab } from './address.ts';
import styles from './labs.module.css';

export interface LabOffer {
  /** Where it comes from, unless it is one of Skep's own. */
  readonly source?: string;
  readonly load: (signal: AbortSignal) => Promise<Lab>;
}

/** Shows a lab before anything of it is stored or run. Closing it stops the download or the set-up. */
export function StartDialog(props: { readonly offer: LabOffer; readonly onClose: () => void }): ReactNode {
  const [{ source, load }] = useState(props.offer);
  const [lab, setLab] = useState<Lab>();
  const [failure, setFailure] = useState<string>();
  const [isStarting, setStarting] = useState(false);
  const signal = useRef<AbortSignal>(undefined);

  useEffect(() => {
    const stop = new AbortController();
    signal.current = stop.signal;
    load(stop.signal).then(setLab, (error) => stop.signal.aborted || setFailure(messageOf(error)));
    return () => stop.abort();
  }, [load]);

  async function start(chosen: Lab): Promise<void> {
    setStarting(true);
    try {
      await startLab(chosen, signal.current);
      goToLab(summaryOf(chosen).edition);
    } catch (error) {
      setFailure(messageOf(error));
    }
    setStarting(false);
  }

  const actions = (
    <>
      <Button onPress={props.onClose}>Cancel</Button>
      {lab && (
        <Button variant="primary" autoFocus isPending={isStarting} onPress={() => void start(lab)}>
          Start lab
        </Button>
      )}
    </>
  );
  return (
    <Dialog title={lab?.title ?? 'Open a lab'} actions={actions} onClose={props.onClose}>
      {!lab && !failure && <ProgressBar label="Loading the lab" />}
      {lab && <p>{summaryOf(lab).blurb}</p>}
      {lab && (
        <p>
          It has {countOf(lab.steps.length, 'step')}, and a workspace of its own. If you have begun it before,
          you go on where you left off.
        </p>
      )}
      {source && <p className={styles.source}>From {source}</p>}
      {failure && <Callout tone="error">{failure}</Callout>}
    </Dialog>
  );
}
