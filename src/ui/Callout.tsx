import { CircleAlert, CircleCheck, Lightbulb } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './Callout.module.css';

export type Tone = 'note' | 'success' | 'error';

const ICONS = { note: Lightbulb, success: CircleCheck, error: CircleAlert };

export function ToneIcon({ tone }: { readonly tone: Tone }): ReactNode {
  const Icon = ICONS[tone];
  return <Icon className={styles.icon} data-tone={tone} />;
}

interface CalloutProps {
  readonly tone: Tone;
  /** Buttons, shown at the end. */
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

/** A message that stays in the page. */
export function Callout({ tone, actions, children }: CalloutProps): ReactNode {
  return (
    <div className={styles.callout} data-tone={tone} role={tone === 'error' ? 'alert' : 'note'}>
      <ToneIcon tone={tone} />
      <div className={styles.message}>{children}</div>
      {actions && <div className={styles.actions}>{actions}</div>}
    </div>
  );
}
