import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  Text,
  UNSTABLE_Toast as Toast,
  UNSTABLE_ToastContent as ToastContent,
  UNSTABLE_ToastRegion as ToastRegion,
} from 'react-aria-components';
import { Button } from './Button.tsx';
import { ToneIcon } from './Callout.tsx';
import { toasts } from './notifications.ts';
import { OneShotButton } from './OneShotButton.tsx';
import styles from './Toasts.module.css';

export function Toasts(): ReactNode {
  return (
    <ToastRegion queue={toasts} className={styles.region}>
      {({ toast }) => {
        const { tone, title, detail, action, undo } = toast.content;
        const closeAnd = (perform: () => void) => (): void => {
          toasts.close(toast.key);
          perform();
        };
        return (
          <Toast toast={toast} className={styles.toast}>
            <ToneIcon tone={tone} />
            <ToastContent className={styles.content}>
              <Text slot="title">{title}</Text>
              {detail && <Text slot="description">{detail}</Text>}
            </ToastContent>
            {action && (
              <OneShotButton slot={null} size="small" onPress={closeAnd(action.perform)}>
                {action.label}
              </OneShotButton>
            )}
            {undo && (
              <OneShotButton slot={null} size="small" onPress={closeAnd(undo)}>
                Undo
              </OneShotButton>
            )}
            <Button slot="close" variant="quiet" size="small" icon={X} aria-label="Dismiss" />
          </Toast>
        );
      }}
    </ToastRegion>
  );
}
