import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../ui/Button.tsx';
import { TabLink } from '../ui/Tabs.tsx';
import { Bar } from '../ui/Toolbar.tsx';
import { hrefTo } from '../views/workbench/navigation.ts';
import { Notifications } from './Notifications.tsx';
import styles from './Shell.module.css';
import { NEW_TABLE, NEW_WORKSHEET } from './shell-commands.ts';
import type { View } from './view.ts';
import { HIVE_VIEWS } from './views.ts';

export function HiveTabs({ current }: { readonly current: View }): ReactNode {
  return (
    <Bar className={styles.hiveBar}>
      <nav aria-label="Hive View">
        {HIVE_VIEWS.map((view) => (
          <TabLink key={view.id} href={hrefTo(view.id)} isCurrent={view === current}>
            {view.label}
          </TabLink>
        ))}
      </nav>
      <div className={styles.actions}>
        <Button size="caps" icon={Plus} onPress={NEW_WORKSHEET.perform}>
          NEW JOB
        </Button>
        <Button size="caps" icon={Plus} onPress={NEW_TABLE.perform}>
          NEW TABLE
        </Button>
        <Notifications />
      </div>
    </Bar>
  );
}
