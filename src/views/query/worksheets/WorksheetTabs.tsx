import { Plus, X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, type SyntheticEvent } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { IconButton } from '../../../ui/Button.tsx';
import styles from './worksheets.module.css';
import type { Worksheet } from './worksheets.ts';

interface Props {
  readonly all: readonly Worksheet[];
  readonly active: Worksheet;
  readonly onActivate: (id: string) => void;
  readonly onAdd: () => void;
  readonly onClose: (worksheet: Worksheet) => void;
  readonly onRename: () => void;
  /** Shown at the far end of the row of tabs. */
  readonly aside: ReactNode;
  readonly children: ReactNode;
}

const keepFromTab = (event: SyntheticEvent): void => event.stopPropagation();

export function WorksheetTabs(props: Props): ReactNode {
  const { all, active, onActivate, onAdd, onClose, onRename, aside, children } = props;
  const closeOnDelete = ({ key }: KeyboardEvent): unknown => key === 'Delete' && onClose(active);
  return (
    <Tabs
      className={styles.fill}
      selectedKey={active.id}
      onSelectionChange={(key) => onActivate(String(key))}
    >
      <div className={styles.bar}>
        <div className={styles.scroller} onKeyDownCapture={closeOnDelete}>
          <TabList aria-label="Worksheets" className={styles.tabs}>
            {all.map((worksheet) => (
              <Tab key={worksheet.id} id={worksheet.id} className={styles.tab} onDoubleClick={onRename}>
                <span className={styles.title}>{worksheet.title}</span>
                {/* A tab may not hold a button; the keyboard closes it with Delete. */}
                <span
                  className={styles.close}
                  title="Close"
                  aria-hidden
                  onPointerDown={keepFromTab}
                  onClick={(event) => {
                    keepFromTab(event);
                    onClose(worksheet);
                  }}
                >
                  <X />
                </span>
              </Tab>
            ))}
          </TabList>
        </div>
        <IconButton icon={Plus} size="small" label="New worksheet" className={styles.add} onPress={onAdd} />
        {aside}
      </div>
      <TabPanel id={active.id} className={styles.fill}>
        {children}
      </TabPanel>
    </Tabs>
  );
}
