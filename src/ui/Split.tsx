import { type ReactNode, useEffect, useState, useSyncExternalStore } from 'react';
import { Group, Panel, type PanelProps, Separator, useDefaultLayout } from 'react-resizable-panels';
import styles from './Split.module.css';

interface Pane extends Pick<PanelProps, 'defaultSize' | 'minSize' | 'maxSize' | 'collapsible'> {
  readonly content: ReactNode;
}

interface SplitProps {
  /** The user's sizes are remembered under this name. */
  readonly name: string;
  /** Names the divider. */
  readonly label: string;
  readonly orientation: 'horizontal' | 'vertical';
  /** Sizes are pixels as numbers, or shares such as `'40%'`. */
  readonly first: Pane;
  readonly second: Pane;
  /** A phone has no room for panes side by side. With titles it shows one at a time, and else one above the other. */
  readonly titles?: readonly [string, string];
  /** Subscribes to the events at which a phone turns to the second pane. Returns the way to stop. */
  readonly whenSecondIsWanted?: (show: () => void) => () => void;
}

const PHONE = matchMedia('(width < 600px)');

function watchWidth(onChange: () => void): () => void {
  PHONE.addEventListener('change', onChange);
  return () => PHONE.removeEventListener('change', onChange);
}

/** Two panes with a divider that moves by pointer or keyboard. */
export function Split({
  name,
  label,
  orientation,
  first,
  second,
  titles,
  whenSecondIsWanted,
}: SplitProps): ReactNode {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id: `skep.${name}`,
    onlySaveAfterUserInteractions: true,
  });
  const isNarrow = useSyncExternalStore(watchWidth, () => PHONE.matches) && orientation === 'horizontal';
  const [shown, setShown] = useState(0);
  useEffect(() => whenSecondIsWanted?.(() => setShown(1)), [whenSecondIsWanted]);
  const panel = (id: string, { content, ...sizes }: Pane): ReactNode => (
    <Panel id={`${name}-${id}`} className={styles.pane} {...sizes}>
      {content}
    </Panel>
  );
  // Only styles differ on a phone, so that turning it keeps the state of what is in the panes.
  return (
    <>
      <Group
        className={styles.group}
        orientation={orientation}
        disabled={isNarrow}
        data-narrow={isNarrow ? (titles ? shown : 'stacked') : undefined}
        defaultLayout={defaultLayout}
        onLayoutChanged={onLayoutChanged}
      >
        {panel('first', first)}
        <Separator aria-label={label} className={styles.divider} />
        {panel('second', second)}
      </Group>
      {isNarrow && titles && (
        <div className={styles.switch}>
          {titles.map((title, at) => (
            <button key={title} type="button" aria-pressed={at === shown} onClick={() => setShown(at)}>
              {title}
            </button>
          ))}
        </div>
      )}
    </>
  );
}
