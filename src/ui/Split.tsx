import type { ReactNode } from 'react';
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
}

/** Two panes with a divider that moves by pointer or keyboard. */
export function Split({ name, label, orientation, first, second }: SplitProps): ReactNode {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id: `skep.${name}`,
    onlySaveAfterUserInteractions: true,
  });
  const panel = (id: string, { content, ...sizes }: Pane): ReactNode => (
    <Panel id={`${name}-${id}`} className={styles.pane} {...sizes}>
      {content}
    </Panel>
  );
  return (
    <Group
      className={styles.group}
      orientation={orientation}
      defaultLayout={defaultLayout}
      onLayoutChanged={onLayoutChanged}
    >
      {panel('first', first)}
      <Separator aria-label={label} className={styles.divider} />
      {panel('second', second)}
    </Group>
  );
}
