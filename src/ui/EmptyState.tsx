import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './EmptyState.module.css';

interface EmptyStateProps {
  readonly icon: LucideIcon;
  readonly title: string;
  readonly actions?: ReactNode;
  /** What to do next. */
  readonly children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, actions, children }: EmptyStateProps): ReactNode {
  return (
    <div className={styles.empty}>
      <Icon className={styles.icon} />
      <p className={styles.title}>{title}</p>
      {children && <p className={styles.advice}>{children}</p>}
      {actions && <div className={styles.actions}>{actions}</div>}
    </div>
  );
}
