import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { ProgressBar as AriaProgressBar } from 'react-aria-components';
import styles from './Progress.module.css';

interface ProgressBarProps {
  readonly label: string;
  /** From 0 to 1; absent while the end is not known. */
  readonly fraction?: number;
}

export function ProgressBar({ label, fraction }: ProgressBarProps): ReactNode {
  const isIndeterminate = fraction === undefined;
  return (
    <AriaProgressBar
      aria-label={label}
      className={styles.track}
      value={fraction}
      maxValue={1}
      isIndeterminate={isIndeterminate}
    >
      <div
        className={isIndeterminate ? styles.sweep : styles.fill}
        style={isIndeterminate ? undefined : { width: `${fraction * 100}%` }}
      />
    </AriaProgressBar>
  );
}

export function Spinner({ label }: { readonly label: string }): ReactNode {
  return (
    <AriaProgressBar aria-label={label} isIndeterminate className={styles.spinner}>
      <LoaderCircle />
    </AriaProgressBar>
  );
}

/** Fills a panel while its content is on the way. It stays blank if the wait is short. */
export function Loading({ label = 'Loading' }: { readonly label?: string }): ReactNode {
  return (
    <div className={styles.loading}>
      <Spinner label={label} />
    </div>
  );
}
