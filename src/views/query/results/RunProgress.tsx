import { type ReactNode, useEffect, useState } from 'react';
import { formatBytes } from '../../../ui/format.ts';
import { ProgressBar } from '../../../ui/Progress.tsx';
import { oneLine } from '../../workbench/one-line.ts';
import type { Run, RunningStatement } from '../runs.ts';
import styles from './results.module.css';

export function RunProgress({
  run,
  running,
}: {
  readonly run: Run;
  readonly running: RunningStatement;
}): ReactNode {
  const [now, setNow] = useState(run.startedAt);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 100);
    return () => clearInterval(timer);
  }, []);
  return (
    <div className={styles.progress}>
      <p>
        {running.isWaiting
          ? 'Waiting for other work in this tab to finish'
          : `Running statement ${run.statements.length + 1}`}
        {running.spilled !== undefined && `, ${formatBytes(running.spilled)} spilled to disk`}
        <span className={styles.figures}>{(Math.max(0, now - run.startedAt) / 1000).toFixed(1)} s</span>
      </p>
      <ProgressBar label={running.isWaiting ? 'Waiting' : 'Running'} fraction={running.fraction} />
      <code>{oneLine(running.text)}</code>
    </div>
  );
}
