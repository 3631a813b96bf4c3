import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../../../ui/Button.tsx';
import styles from './panels.module.css';

interface Props {
  readonly title: string;
  readonly actions?: ReactNode;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** Details beside a grid or a graph. */
export function SidePanel({ title, actions, onClose, children }: Props): ReactNode {
  return (
    <section className={styles.panel} aria-label={title}>
      <div className={styles.top}>
        <strong>{title}</strong>
        {actions}
        <IconButton size="small" icon={X} label="Close the panel" onPress={onClose} />
      </div>
      <div className={styles.content} role="group" aria-label="Details" tabIndex={0}>
        {children}
      </div>
    </section>
  );
}
