import type { ReactNode } from 'react';
import type { FileStatus } from '../../../engine/file-system.ts';
import { formatCount } from '../../../ui/format.ts';
import styles from './dialogs.module.css';

const SHOWN = 5;

/** What the dialogs that act on a selection are given. */
export interface SelectionDialogProps {
  readonly entries: readonly FileStatus[];
  readonly onClose: () => void;
}

export function EntryList({ entries }: Pick<SelectionDialogProps, 'entries'>): ReactNode {
  return (
    <ul className={styles.entries}>
      {entries.slice(0, SHOWN).map(({ path }) => (
        <li key={path}>
          <code>{path}</code>
        </li>
      ))}
      {entries.length > SHOWN && <li>and {formatCount(entries.length - SHOWN)} more</li>}
    </ul>
  );
}
