import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Toolbar as AriaToolbar } from 'react-aria-components';
import styles from './Toolbar.module.css';

interface BarProps {
  readonly className?: string;
  readonly children: ReactNode;
}

/** A row of buttons with a rule below it; the arrow keys move among them. */
export function Toolbar({ label, className, children }: BarProps & { readonly label: string }): ReactNode {
  return (
    <AriaToolbar aria-label={label} className={clsx(styles.bar, className)}>
      {children}
    </AriaToolbar>
  );
}

/** The same row for text fields, which need the arrow keys themselves. */
export function Bar({ className, children }: BarProps): ReactNode {
  return <div className={clsx(styles.bar, className)}>{children}</div>;
}

/** Pushes what follows to the far end. */
export function ToolbarSpacer(): ReactNode {
  return <span className={styles.spacer} />;
}
