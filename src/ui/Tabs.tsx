import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Tabs as AriaTabs, Tab, TabList, TabPanel } from 'react-aria-components';
import styles from './Tabs.module.css';

interface TabDefinition {
  readonly id: string;
  readonly label: string;
  readonly content: ReactNode;
}

interface TabsProps {
  readonly label: string;
  readonly tabs: readonly TabDefinition[];
  readonly selected?: string;
  readonly onSelect?: (id: string) => void;
  /** Shown at the far end of the row of tabs. */
  readonly aside?: ReactNode;
  readonly className?: string;
}

/** A row of tabs above a panel that fills the remaining height. */
export function Tabs({ label, tabs, selected, onSelect, aside, className }: TabsProps): ReactNode {
  return (
    <AriaTabs
      className={clsx(styles.tabs, className)}
      selectedKey={selected}
      onSelectionChange={(key) => onSelect?.(String(key))}
    >
      <div className={styles.bar}>
        <TabList aria-label={label} className={styles.list}>
          {tabs.map((tab) => (
            <Tab key={tab.id} id={tab.id} className={styles.tab}>
              {tab.label}
            </Tab>
          ))}
        </TabList>
        {aside}
      </div>
      {tabs.map((tab) => (
        <TabPanel key={tab.id} id={tab.id} className={styles.panel}>
          {tab.content}
        </TabPanel>
      ))}
    </AriaTabs>
  );
}

interface TabLinkProps {
  readonly href: string;
  readonly isCurrent: boolean;
  readonly children: ReactNode;
}

/** A link to another page that looks like a tab. */
export function TabLink({ href, isCurrent, children }: TabLinkProps): ReactNode {
  return (
    <a href={href} className={styles.tab} aria-current={isCurrent ? 'page' : undefined}>
      {children}
    </a>
  );
}
