import { ChevronDown, Database, Grid3x3, Settings } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, IconButton } from '../ui/Button.tsx';
import { Menu, MenuItem, MenuSection, MenuSeparator } from '../ui/Menu.tsx';
import { chooseTheme, useThemeChoice } from '../ui/theme/theme.ts';
import { History } from '../views/workbench/history/History.tsx';
import { hrefTo, useNavigation } from '../views/workbench/navigation.ts';
import { useSession } from '../views/workbench/session.ts';
import { CommandPalette } from './CommandPalette.tsx';
import styles from './Header.module.css';
import { THEMES } from './shell-commands.ts';
import type { View } from './view.ts';
import { HIVE_VIEWS, OTHER_VIEWS } from './views.ts';

export function Header({
  current,
  children,
}: {
  readonly current: View;
  readonly children?: ReactNode;
}): ReactNode {
  const { lastPaths } = useNavigation();
  const destinations = [
    {
      label: 'Hive View 2.0',
      icon: Database,
      href: hrefTo('query'),
      isCurrent: HIVE_VIEWS.includes(current),
    },
    ...OTHER_VIEWS.map((view) => ({
      ...view,
      href: hrefTo(view.id, lastPaths.get(view.id)),
      isCurrent: view === current,
    })),
  ];
  return (
    <header className={styles.header}>
      <span className={styles.brand}>
        <img src="./skep.svg" alt="" width={20} height={20} />
        Skep
      </span>
      <nav aria-label="Views" className={styles.destinations}>
        {destinations.map(({ label, icon: Icon, href, isCurrent }) => (
          <a key={label} href={href} aria-label={label} aria-current={isCurrent || undefined}>
            <Icon />
            <span>{label}</span>
          </a>
        ))}
      </nav>
      {children}
      <CommandPalette />
      <History />
      <Menu trigger={<IconButton icon={Grid3x3} label="Views" />}>
        {destinations.map(({ label, icon, href }) => (
          <MenuItem key={label} icon={icon} href={href}>
            {label}
          </MenuItem>
        ))}
      </Menu>
      <UserMenu />
    </header>
  );
}

function UserMenu(): ReactNode {
  const { user } = useSession();
  const chosen = useThemeChoice();
  return (
    <Menu
      trigger={
        <Button variant="quiet" aria-label={user || 'User'} className={styles.user}>
          {user}
          <ChevronDown />
        </Button>
      }
    >
      <MenuSection title="Theme" selectionMode="single" selectedKeys={[chosen]}>
        {THEMES.map(({ choice, label, icon }) => (
          <MenuItem key={choice} id={choice} icon={icon} onAction={() => chooseTheme(choice)}>
            {label}
          </MenuItem>
        ))}
      </MenuSection>
      <MenuSeparator />
      <MenuItem icon={Settings} href={hrefTo('settings')}>
        Settings
      </MenuItem>
    </Menu>
  );
}
