import { Plus, X } from 'lucide-react';
import {
  type ComponentProps,
  type KeyboardEvent,
  type ReactNode,
  type SyntheticEvent,
  useEffect,
  useId,
  useRef,
} from 'react';
import { Tab, TabList, Tabs } from 'react-aria-components';
import { IconButton } from '../../../ui/Button.tsx';
import type { TitledDocument } from '../../workbench/open-documents.ts';
import styles from './worksheets.module.css';

interface Props<T> {
  readonly noun: 'Worksheet' | 'Notebook';
  readonly all: readonly T[];
  readonly active: T;
  readonly onActivate: (id: string) => void;
  readonly onAdd: () => void;
  readonly onClose: (document: T) => void;
  readonly onRename: () => void;
  /** Shown at the far end of the row of tabs. */
  readonly aside: ReactNode;
  readonly children: ReactNode;
}

const keepFromTab = (event: SyntheticEvent): void => event.stopPropagation();

/** Long titles often differ only at the end, so the middle gives way. */
function Title({ text }: { readonly text: string }): ReactNode {
  const [, start, end] = /^(.*?)(.{0,10})$/su.exec(text)!;
  return (
    <span className={styles.title} title={start!.length > 20 ? text : undefined}>
      <span>{start}</span>
      <span>{end}</span>
    </span>
  );
}

export function DocumentTabs<T extends TitledDocument>(props: Props<T>): ReactNode {
  const { noun, all, active, onActivate, onAdd, onClose, onRename, aside, children } = props;
  const panelId = useId();
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // React Aria draws a new tab only after this effect.
    const frame = requestAnimationFrame(() =>
      scroller.current
        ?.querySelector('[data-selected]')
        ?.scrollIntoView({ block: 'nearest', inline: 'nearest' }),
    );
    return () => cancelAnimationFrame(frame);
  }, [active.id]);
  const closeOnDelete = ({ key }: KeyboardEvent): unknown => key === 'Delete' && onClose(active);
  return (
    <>
      <Tabs
        className={styles.bar}
        selectedKey={active.id}
        onSelectionChange={(key) => onActivate(String(key))}
      >
        <div ref={scroller} className={styles.scroller} onKeyDownCapture={closeOnDelete}>
          <TabList aria-label={`${noun}s`} className={styles.tabs}>
            {all.map((document) => (
              <Tab
                key={document.id}
                id={document.id}
                aria-label={document.title}
                className={styles.tab}
                onDoubleClick={onRename}
                render={(tab) => <div {...(tab as ComponentProps<'div'>)} aria-controls={panelId} />}
              >
                <Title text={document.title} />
                {/* A tab may not hold a button; the keyboard closes it with Delete. */}
                <span
                  className={styles.close}
                  title="Close"
                  aria-hidden
                  onPointerDown={keepFromTab}
                  onClick={(event) => {
                    keepFromTab(event);
                    onClose(document);
                  }}
                >
                  <X />
                </span>
              </Tab>
            ))}
          </TabList>
        </div>
        <IconButton
          icon={Plus}
          size="small"
          label={`New ${noun.toLowerCase()}`}
          className={styles.add}
          onPress={onAdd}
        />
        {aside}
      </Tabs>
      {/* All the tabs share one panel, so that the editor lives on with each document's undo history. */}
      <div id={panelId} role="tabpanel" aria-label={active.title} className={styles.fill}>
        {children}
      </div>
    </>
  );
}
