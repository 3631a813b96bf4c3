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
  return <NameList names={entries.map(({ path }) => path)} />;
}

export function NameList({ names }: { readonly names: readonly string[] }): ReactNode {
  return (
    <ul className={styles.entries}>
      {names.slice(0, SHOWN).map((name, index) => (
        <li key={index}>
          <code>{name}</code>
        </li>
      ))}
      {names.length > SHOWN && <li>and {formatCount(names.length - SHOWN)} more</li>}
    </ul>
  );
}
