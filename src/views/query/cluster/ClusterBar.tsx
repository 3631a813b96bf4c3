import { Diff, Laptop } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useStore } from 'zustand';
import type { ScriptStep } from '../../../connection/script.ts';
import { Button } from '../../../ui/Button.tsx';
import { countOf } from '../../../ui/format.ts';
import type { ResultView } from '../results/result-view.ts';
import { WorkProgress } from '../results/WorkProgress.tsx';
import { CompareDialog } from './CompareDialog.tsx';
import { CopyDialog } from './CopyDialog.tsx';
import styles from './cluster.module.css';

const ROWS_PER_STEP = 10_000;

/** Below a cluster's result: how to get the rest of it, and what can be done with it in this browser. */
export default function ClusterBar({
  view,
  text,
}: { readonly view: ResultView } & Pick<ScriptStep, 'text'>): ReactNode {
  const { fetched, fetching, shown, progress } = useStore(view.state);
  const [dialog, setDialog] = useState<'copy' | 'compare'>();
  const close = (): void => setDialog(undefined);
  const look = { variant: 'quiet', size: 'small' } as const;
  return (
    <div role="group" aria-label="Cluster result" className={styles.bar}>
      {fetching && <WorkProgress label="Fetching" progress={fetching} onStop={() => view.stop()} />}
      {fetched.hasMore && !fetching && !progress && (
        <>
          <span>
            The first {countOf(fetched.rowCount, 'row')} are here. Sorting, searching and exports take all.
          </span>
          <Button size="small" onPress={() => view.fetch(fetched.rowCount + ROWS_PER_STEP)}>
            Fetch More
          </Button>
          <Button size="small" onPress={() => view.fetch()}>
            Fetch All
          </Button>
        </>
      )}
      <Button
        {...look}
        icon={Laptop}
        className={styles.first}
        isDisabled={progress !== undefined}
        onPress={() => setDialog('copy')}
      >
        Copy To This Browser
      </Button>
      <Button {...look} icon={Diff} onPress={() => setDialog('compare')}>
        Compare Both Sides
      </Button>
      {dialog === 'copy' && <CopyDialog result={shown} query={text} onClose={close} />}
      {dialog === 'compare' && <CompareDialog query={text} onClose={close} />}
    </div>
  );
}
