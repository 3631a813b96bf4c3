import type { ReactNode } from 'react';
import { Popover as AriaPopover, Dialog, DialogTrigger, type PopoverProps } from 'react-aria-components';
import styles from './overlay.module.css';

interface Props extends Pick<PopoverProps, 'placement' | 'isOpen' | 'onOpenChange'> {
  readonly label: string;
  /** The button that opens it. */
  readonly trigger: ReactNode;
  readonly children: ReactNode;
}

/** A small panel that hangs from a button. For a list of actions, use a menu. */
export function Popover({ label, trigger, placement = 'bottom end', children, ...state }: Props): ReactNode {
  return (
    <DialogTrigger {...state}>
      {trigger}
      <AriaPopover className={styles.popover} placement={placement} offset={4}>
        <Dialog aria-label={label} className={styles.panel}>
          {children}
        </Dialog>
      </AriaPopover>
    </DialogTrigger>
  );
}
