import type { ReactNode } from 'react';
import { Button } from '../../ui/Button.tsx';
import { formatBytes } from '../../ui/format.ts';
import { ProgressBar } from '../../ui/Progress.tsx';
import styles from './FilesView.module.css';
import { useTasks } from './tasks.ts';

export function TaskTray(): ReactNode {
  return useTasks().map(({ id, title, progress, cancel }) => (
    <div key={id} className={styles.task} role="group" aria-label={title}>
      <span className={styles.taskTitle}>{title}</span>
      <div className={styles.taskBar}>
        <ProgressBar label={title} fraction={progress?.total ? progress.done / progress.total : undefined} />
      </div>
      <Button size="small" onPress={cancel}>
        Cancel
      </Button>
      {progress && (
        <span className={styles.muted}>
          {formatBytes(progress.done)} of {formatBytes(progress.total)}
        </span>
      )}
    </div>
  ));
}
