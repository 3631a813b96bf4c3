import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as AriaButton, type ButtonProps as AriaButtonProps } from 'react-aria-components';
import styles from './Button.module.css';
import { Spinner } from './Progress.tsx';
import { Tooltip } from './Tooltip.tsx';

export interface ButtonProps extends Omit<AriaButtonProps, 'className' | 'children'> {
  /** A screen has at most one primary button. */
  readonly variant?: 'primary' | 'secondary' | 'quiet' | 'danger';
  /** `caps` is for labels in capitals, to match the tabs beside them. */
  readonly size?: 'small' | 'medium' | 'caps';
  readonly icon?: LucideIcon;
  readonly className?: string;
  readonly children?: ReactNode;
}

export function Button({
  variant = 'secondary',
  size = 'medium',
  icon: Icon,
  isPending,
  onPress,
  className,
  children,
  ...props
}: ButtonProps): ReactNode {
  return (
    // React Aria's pending state announces the button even after its dialog has closed.
    <AriaButton
      {...props}
      onPress={isPending ? undefined : onPress}
      className={clsx(styles.button, className)}
      data-variant={variant}
      data-size={size}
    >
      {isPending ? <Spinner label="Working" /> : Icon && <Icon />}
      {children}
    </AriaButton>
  );
}

interface IconButtonProps extends Omit<ButtonProps, 'children'> {
  readonly icon: LucideIcon;
  /** The accessible name and the tooltip. */
  readonly label: string;
  readonly shortcut?: string;
}

export function IconButton({ label, shortcut, className, ...props }: IconButtonProps): ReactNode {
  return (
    <Tooltip text={label} shortcut={shortcut}>
      <Button variant="quiet" {...props} aria-label={label} className={clsx(styles.square, className)} />
    </Tooltip>
  );
}
