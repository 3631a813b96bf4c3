import { Bell } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { ToneIcon } from '../ui/Callout.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { formatTime } from '../ui/format.ts';
import { toasts, useNotifications } from '../ui/notifications.ts';
import { Popover } from '../ui/Popover.tsx';
import styles from './Notifications.module.css';

function markRead(): void {
  toasts.clear();
  useNotifications.setState({ unread: 0 });
}

export function Notifications(): ReactNode {
  const { all, unread } = useNotifications();
  return (
    <Popover
      label="Notifications"
      onOpenChange={markRead}
      trigger={
        <Button variant="quiet" size="caps" icon={Bell}>
          <span className={styles.label}>NOTIFICATIONS</span>
          {unread > 0 && <Badge tone="note">{unread}</Badge>}
        </Button>
      }
    >
      <div className={styles.panel}>
        {all.length === 0 ? (
          <EmptyState icon={Bell} title="No notifications">
            Finished uploads, saves and jobs that end out of sight are listed here.
          </EmptyState>
        ) : (
          <>
            <ul className={styles.list}>
              {all.map(({ id, tone, title, detail, action, time }) => (
                <li key={id}>
                  <ToneIcon tone={tone} />
                  <div>
                    <p>{title}</p>
                    {detail && <p className={styles.detail}>{detail}</p>}
                    {action && (
                      <Button slot="close" size="small" className={styles.action} onPress={action.perform}>
                        {action.label}
                      </Button>
                    )}
                  </div>
                  <time className={styles.detail}>{formatTime(time)}</time>
                </li>
              ))}
            </ul>
            <Button variant="quiet" size="small" onPress={() => useNotifications.setState({ all: [] })}>
              Clear all
            </Button>
          </>
        )}
      </div>
    </Popover>
  );
}
