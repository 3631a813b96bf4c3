import type { ReactNode } from 'react';
import type { RowProgress } from '../../../connection/results.ts';
import { Button } from '../../../ui/Button.tsx';
import { countOf } from '../../../ui/format.ts';
import { ProgressBar } from '../../../ui/Progress.tsx';
import styles from './results.module.css';

interface Props {
  readonly label: string;
  readonly progress?: RowProgress;
  readonly onStop: () => void;
}

export function WorkProgress({ label, progress: { done, total } = { done: 0 }, onStop }: Props): ReactNode {
  return (
    <div className={styles.work} role="group" aria-label={label}>
      <span>{label}</span>
      <div>
        <ProgressBar label={label} fraction={total ? done / total : undefined} />
      </div>
      {done > 0 && <span className={styles.figures}>{countOf(done, 'row')}</span>}
      <Button size="small" onPress={onStop}>
        Stop
      </Button>
    </div>
  );
}
