import { Check, ChevronRight, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  Menu as AriaMenu,
  MenuItem as AriaMenuItem,
  type MenuItemProps as AriaMenuItemProps,
  MenuSection as AriaMenuSection,
  Header,
  type MenuProps,
  type MenuSectionProps,
  MenuTrigger,
  Popover,
  type PopoverProps,
  Separator,
  SubmenuTrigger,
} from 'react-aria-components';
import styles from './overlay.module.css';
import { Shortcut } from './Shortcut.tsx';

interface DropdownMenuProps extends Pick<PopoverProps, 'placement'> {
  /** The button that opens the menu and names it. */
  readonly trigger: ReactNode;
  readonly children: ReactNode;
}

export function Menu({ trigger, placement = 'bottom end', children }: DropdownMenuProps): ReactNode {
  return (
    <MenuTrigger>
      {trigger}
      <Popover className={styles.popover} placement={placement} offset={4}>
        <MenuList>{children}</MenuList>
      </Popover>
    </MenuTrigger>
  );
}

/** A menu's items, without a button or a popover around them. */
export function MenuList(props: MenuProps<object>): ReactNode {
  return <AriaMenu {...props} className={styles.list} />;
}

interface MenuItemProps extends Omit<AriaMenuItemProps, 'children' | 'className'> {
  readonly icon?: LucideIcon;
  readonly shortcut?: string;
  readonly isDanger?: boolean;
  readonly children: string;
}

export function MenuItem({ icon: Icon, shortcut, isDanger, children, ...props }: MenuItemProps): ReactNode {
  return (
    <AriaMenuItem textValue={children} {...props} className={styles.item} data-danger={isDanger || undefined}>
      {({ isSelected, hasSubmenu }) => (
        <>
          {Icon && <Icon />}
          <span className={styles.itemLabel}>{children}</span>
          {shortcut && <Shortcut keys={shortcut} />}
          {isSelected && <Check />}
          {hasSubmenu && <ChevronRight />}
        </>
      )}
    </AriaMenuItem>
  );
}

/** An item that opens a menu of its own. */
export function Submenu({
  label,
  children,
}: {
  readonly label: string;
  readonly children: ReactNode;
}): ReactNode {
  return (
    <SubmenuTrigger>
      <MenuItem>{label}</MenuItem>
      {/* A phone has no room beside the first menu. */}
      <Popover className={styles.popover} placement={innerWidth < 600 ? 'bottom start' : 'end top'}>
        <MenuList>{children}</MenuList>
      </Popover>
    </SubmenuTrigger>
  );
}

interface SectionProps extends Omit<MenuSectionProps<object>, 'children'> {
  readonly title: string;
  readonly children: ReactNode;
}

export function MenuSection({ title, children, ...props }: SectionProps): ReactNode {
  return (
    <AriaMenuSection {...props}>
      <Header className={styles.heading}>{title}</Header>
      {children}
    </AriaMenuSection>
  );
}

export function MenuSeparator(): ReactNode {
  return <Separator className={styles.separator} />;
}
