import type { ReactNode } from 'react';
import { WorkProgress } from '../results/WorkProgress.tsx';
import styles from '../results/results.module.css';
import { useExports } from './exports.ts';

export function ExportProgress(): ReactNode {
  return useExports().map(({ id, title, progress, stop }) => (
    <div key={id} className={styles.job}>
      <WorkProgress label={title} progress={progress} onStop={stop} />
    </div>
  ));
}
