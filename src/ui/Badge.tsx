import type { ReactNode } from 'react';
import styles from './Badge.module.css';
import type { Tone } from './Callout.tsx';

export function Badge({ tone, children }: { readonly tone?: Tone; readonly children: ReactNode }): ReactNode {
  return (
    <span className={styles.badge} data-tone={tone}>
      {children}
    </span>
  );
}
