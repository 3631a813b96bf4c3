import type { ReactNode } from 'react';
import { keyLabels } from './keys.ts';
import styles from './Shortcut.module.css';

export function Shortcut({ keys }: { readonly keys: string }): ReactNode {
  return (
    <span className={styles.shortcut} aria-hidden>
      {keyLabels(keys).map((key) => (
        <kbd key={key}>{key}</kbd>
      ))}
    </span>
  );
}
