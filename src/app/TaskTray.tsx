import type { ReactNode } from 'react';
import { Button } from '../ui/Button.tsx';
import { formatBytes } from '../ui/format.ts';
import { ProgressBar } from '../ui/Progress.tsx';
import { useTasks } from '../views/workbench/tasks.ts';
import styles from './TaskTray.module.css';

export function TaskTray(): ReactNode {
  return useTasks().map(({ id, title, progress, cancel }) => (
    <div key={id} className={styles.task} role="group" aria-label={title}>
      <span className={styles.title}>{title}</span>
      <div className={styles.bar}>
        <ProgressBar label={title} fraction={progress?.total ? progress.done / progress.total : undefined} />
      </div>
      <Button size="small" onPress={cancel}>
        Cancel
      </Button>
      {progress && (
        <span className={styles.figures}>
          {formatBytes(progress.done)} of {formatBytes(progress.total)}
        </span>
      )}
    </div>
  ));
}
